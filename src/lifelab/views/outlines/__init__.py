"""What each result has to say, as plain text that a terminal and a page both can show."""
