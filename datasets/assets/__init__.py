"""Downloads the decks, typefaces and textures that scenes are made from. None is committed."""
