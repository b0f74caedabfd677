//! The tags and heights on which the rooms agree.

// Sector tags.
pub const LIFT: u16 = 1;
pub const GALLERY_LANDING: u16 = 2;
pub const REACTOR_LANDING: u16 = 3;

/// The height of the gallery's floor above the court's.
pub const UPSTAIRS: i16 = 96;
/// The height of the cistern's floor.
pub const DOWNSTAIRS: i16 = -64;
