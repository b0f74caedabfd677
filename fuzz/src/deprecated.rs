//! Spellings that are kept only because they were released.

use crate::Target;

macro_rules! released {
    ($($constant:ident $name:literal)*) => {$(
        #[doc = concat!("The target `", $name, "`.")]
        #[deprecated = "use `Target::named`"]
        pub const $constant: Target = Target::named($name);
    )*};
}

released! {
    CHOCOLATE "chocolate"
    DATAGRAM "play_match"
    DEMO "play_demo"
    MAP "play_map"
    MATCH_FILE "play_match_file"
    MUSIC "play_music"
    PATCH "play_patch"
    PICTURE "play_picture"
    PREFERENCES "preferences"
    SETTINGS "play_settings"
    SNAPSHOT "play_snapshot"
    SOUND "play_sound"
    WAD "play_wad"
    ZIP "zip"
}
