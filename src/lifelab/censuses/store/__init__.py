"""A census kept in an SQLite file, to be resumed, extended or merged."""
