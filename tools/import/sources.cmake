# Each importer has a folder.
