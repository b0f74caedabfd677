//! Spellings that are kept only because they were released.

use crate::Target;

macro_rules! released {
    ($($constant:ident $name:literal)*) => {$(
        #[doc = concat!("The target `", $name, "`.")]
        #[deprecated = "use `Target::named`"]
        pub const $constant: Target = Target::named($name);
    )*

        /// The targets of the first release.
        #[deprecated = "use `ALL_TARGETS`"]
        pub const TARGETS: [Target; 14] = [$(Target::named($name)),*];
    };
}

released! {
    WAD "play_wad"
    ZIP "zip"
    MAP "play_map"
    PICTURE "play_picture"
    SOUND "play_sound"
    MUSIC "play_music"
    PATCH "play_patch"
    PREFERENCES "preferences"
    DEMO "play_demo"
    MATCH_FILE "play_match_file"
    SNAPSHOT "play_snapshot"
    SETTINGS "play_settings"
    DATAGRAM "play_match"
    CHOCOLATE "chocolate"
}
