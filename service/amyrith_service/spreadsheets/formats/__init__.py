"""One reader for each file format. All give the same rows of text, which `rows` describes."""
