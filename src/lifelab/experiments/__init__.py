"""Many runs, added up."""
