macro_rules! messages {
    ($($name:ident $key:literal $text:literal,)*) => {
        /// A line of text for a player.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Message { $(#[doc = $text] $name),* }

        impl Message {
            /// The name under which a BEX patch replaces its text.
            pub const fn key(self) -> &'static str {
                match self { $(Self::$name => $key),* }
            }

            /// Its text when no patch replaces it.
            pub const fn default_text(self) -> &'static str {
                match self { $(Self::$name => $text),* }
            }
        }
    };
}

messages! {
    GreenArmor "GOTARMOR" "Light armor.",
    BlueArmor "GOTMEGA" "Heavy armor!",
    HealthBonus "GOTHTHBONUS" "A little health.",
    ArmorBonus "GOTARMBONUS" "A little armor.",
    Stimpack "GOTSTIM" "First aid.",
    Medikit "GOTMEDIKIT" "A medical kit.",
    Soulsphere "GOTSUPER" "Health boost!",
    Megasphere "GOTMSPHERE" "Full health and armor!",
    BlueCard "GOTBLUECARD" "The blue key.",
    YellowCard "GOTYELWCARD" "The yellow key.",
    RedCard "GOTREDCARD" "The red key.",
    BlueSkull "GOTBLUESKUL" "The blue skull.",
    YellowSkull "GOTYELWSKUL" "The yellow skull.",
    RedSkull "GOTREDSKULL" "The red skull.",
    Invulnerability "GOTINVUL" "Nothing can hurt you!",
    Berserk "GOTBERSERK" "Your fists hit harder!",
    Invisibility "GOTINVIS" "You are hard to see.",
    RadiationSuit "GOTSUIT" "A hazard suit.",
    AreaMap "GOTMAP" "A map of the level.",
    LightVisor "GOTVISOR" "Night vision.",
    Clip "GOTCLIP" "Some bullets.",
    BulletBox "GOTCLIPBOX" "Plenty of bullets.",
    Rocket "GOTROCKET" "One rocket.",
    RocketBox "GOTROCKBOX" "A crate of rockets.",
    Cell "GOTCELL" "Some cells.",
    CellPack "GOTCELLBOX" "Plenty of cells.",
    Shells "GOTSHELLS" "Some shells.",
    ShellBox "GOTSHELLBOX" "Plenty of shells.",
    Backpack "GOTBACKPACK" "A backpack: you can carry twice the ammo.",
    Bfg "GOTBFG9000" "The big gun!",
    Chaingun "GOTCHAINGUN" "A chaingun!",
    Chainsaw "GOTCHAINSAW" "A chainsaw!",
    RocketLauncher "GOTLAUNCHER" "A rocket launcher!",
    PlasmaRifle "GOTPLASMA" "A plasma rifle!",
    Shotgun "GOTSHOTGUN" "A shotgun!",
    SuperShotgun "GOTSHOTGUN2" "A double-barreled shotgun!",
    BlueSwitchLocked "PD_BLUEO" "This switch takes a blue key.",
    YellowSwitchLocked "PD_YELLOWO" "This switch takes a yellow key.",
    RedSwitchLocked "PD_REDO" "This switch takes a red key.",
    BlueDoorLocked "PD_BLUEK" "This door takes a blue key.",
    YellowDoorLocked "PD_YELLOWK" "This door takes a yellow key.",
    RedDoorLocked "PD_REDK" "This door takes a red key.",
    GodOn "STSTR_DQDON" "God mode on.",
    GodOff "STSTR_DQDOFF" "God mode off.",
    NoClipOn "STSTR_NCON" "Walls no longer stop you.",
    NoClipOff "STSTR_NCOFF" "Walls stop you again.",
    Arsenal "STSTR_FAADDED" "Every weapon.",
    ArsenalAndKeys "STSTR_KFAADDED" "Every weapon and key.",
    PowerToggled "STSTR_BEHOLDX" "Power-up switched.",
    ChainsawCheat "STSTR_CHOPPERS" "Have a chainsaw.",
}
