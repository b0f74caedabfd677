//! The flats and walls that Doom animates or treats as switches, known by name.

/// How long each picture of an animation shows.
pub(crate) const TICS_PER_PICTURE: u32 = 8;

/// The first and last of each cycle, which runs through every flat stored between them.
#[rustfmt::skip]
#[doc(alias = "animdefs")]
pub(crate) const ANIMATED_FLATS: &[(&str, &str)] = &[
    ("NUKAGE1", "NUKAGE3"), ("FWATER1", "FWATER4"), ("SWATER1", "SWATER4"), ("LAVA1", "LAVA4"),
    ("BLOOD1", "BLOOD3"), ("RROCK05", "RROCK08"), ("SLIME01", "SLIME04"), ("SLIME05", "SLIME08"),
    ("SLIME09", "SLIME12"),
];

/// The first and last of each cycle, which runs through every texture defined between them.
#[rustfmt::skip]
#[doc(alias = "animdefs")]
pub(crate) const ANIMATED_WALLS: &[(&str, &str)] = &[
    ("BLODGR1", "BLODGR4"), ("SLADRIP1", "SLADRIP3"), ("BLODRIP1", "BLODRIP4"),
    ("FIREWALA", "FIREWALL"), ("GSTFONT1", "GSTFONT3"), ("FIRELAV3", "FIRELAVA"),
    ("FIREMAG1", "FIREMAG3"), ("FIREBLU1", "FIREBLU2"), ("ROCKRED1", "ROCKRED3"),
    ("BFALL1", "BFALL4"), ("SFALL1", "SFALL4"), ("WFALL1", "WFALL4"), ("DBRAIN1", "DBRAIN4"),
];

/// What follows `SW1` and `SW2` in the names of a switch's two textures.
#[rustfmt::skip]
#[doc(alias = "alphSwitchList")]
pub(crate) const SHAREWARE_SWITCHES: &[&str] = &[
    "BRCOM", "BRN1", "BRN2", "BRNGN", "BROWN", "COMM", "COMP", "DIRT", "EXIT", "GRAY", "GRAY1",
    "METAL", "PIPE", "SLAD", "STARG", "STON1", "STON2", "STONE", "STRTN",
];

/// Switches that the registered game adds.
#[rustfmt::skip]
pub(crate) const REGISTERED_SWITCHES: &[&str] = &[
    "BLUE", "CMT", "GARG", "GSTON", "HOT", "LION", "SATYR", "SKIN", "VINE", "WOOD",
];

/// Switches that Doom II adds.
#[rustfmt::skip]
pub(crate) const DOOM2_SWITCHES: &[&str] = &[
    "PANEL", "ROCK", "MET2", "WDMET", "BRIK", "MOD1", "ZIM", "STON6", "TEK", "MARB", "SKULL",
];
