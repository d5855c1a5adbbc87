"""OCR output of identity documents in, named fields out, offline."""
