"""`recap`: what happened in one evening, read from the log for one reader."""
