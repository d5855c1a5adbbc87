"""Synthetic identity documents, as OCR reads them."""
