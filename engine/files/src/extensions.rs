//! The endings by which a file's kind is told.

pub const DEMOS: [&str; 2] = ["lmp", "tlm"];
pub const PATCHES: [&str; 2] = ["deh", "bex"];
pub const GAME_FILES: [&str; 3] = ["wad", "deh", "bex"];
pub const GAME_FILES_AND_ZIPS: [&str; 4] = ["wad", "deh", "bex", "zip"];
/// All that is of use in a zip of demos.
pub const DEMOS_AND_THEIR_FILES: [&str; 6] = ["lmp", "tlm", "wad", "deh", "bex", "txt"];
