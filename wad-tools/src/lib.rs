//! Reads and builds Doom WADs: maps, textures, pictures and nodes.
