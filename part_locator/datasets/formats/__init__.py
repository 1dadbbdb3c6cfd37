"""One module for each tool's files. Each reads them into sheets, and writes sheets as them."""
