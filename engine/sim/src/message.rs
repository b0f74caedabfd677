use crc::{CRC_32_ISO_HDLC, Crc};

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

macro_rules! messages {
    ($($name:ident $key:literal $doom_crc:literal $text:literal,)*) => {
        /// A line of text for a player.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Message { $(#[doc = $text] #[doc(alias = $key)] $name),* }

        impl Message {
            /// The name under which a BEX patch replaces its text.
            pub(crate) const fn key(self) -> &'static str {
                match self { $(Self::$name => $key),* }
            }

            /// The message that Doom words as `text`. Old patches name one by quoting it.
            pub(crate) fn worded_in_doom_as(text: &str) -> Option<Self> {
                match CRC.checksum(text.as_bytes()) {
                    $($doom_crc => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// Its text when no patch replaces it.
            pub(crate) const fn default_text(self) -> &'static str {
                match self { $(Self::$name => $text),* }
            }
        }
    };
}

// Name, BEX key, the CRC-32 of Doom's or Boom's own wording, and ours.
messages! {
    GreenArmor "GOTARMOR" 0xa338_4331 "Light armor.",
    BlueArmor "GOTMEGA" 0xbbda_69bb "Heavy armor!",
    HealthBonus "GOTHTHBONUS" 0x230d_316b "A little health.",
    ArmorBonus "GOTARMBONUS" 0x569f_d218 "A little armor.",
    Stimpack "GOTSTIM" 0x2af9_9b0f "First aid.",
    Medikit "GOTMEDIKIT" 0xf262_5a21 "A medical kit.",
    Soulsphere "GOTSUPER" 0x936b_d800 "Health boost!",
    Megasphere "GOTMSPHERE" 0xdae5_90ac "Full health and armor!",
    BlueCard "GOTBLUECARD" 0x258d_2104 "The blue key.",
    YellowCard "GOTYELWCARD" 0x7f74_c15f "The yellow key.",
    RedCard "GOTREDCARD" 0x82d1_8b83 "The red key.",
    BlueSkull "GOTBLUESKUL" 0xcc4a_af72 "The blue skull.",
    YellowSkull "GOTYELWSKUL" 0x350f_936c "The yellow skull.",
    RedSkull "GOTREDSKULL" 0x8e8b_4c54 "The red skull.",
    Invulnerability "GOTINVUL" 0x17f7_f280 "Nothing can hurt you!",
    Berserk "GOTBERSERK" 0xbe61_5653 "Your fists hit harder!",
    Invisibility "GOTINVIS" 0xaa40_cf27 "You are hard to see.",
    RadiationSuit "GOTSUIT" 0x6172_6677 "A hazard suit.",
    AreaMap "GOTMAP" 0x63a6_60a8 "A map of the level.",
    LightVisor "GOTVISOR" 0xf66c_ce5e "Night vision.",
    Clip "GOTCLIP" 0x6125_c856 "Some bullets.",
    BulletBox "GOTCLIPBOX" 0x99d8_12f1 "Plenty of bullets.",
    Rocket "GOTROCKET" 0x5958_3d7d "One rocket.",
    RocketBox "GOTROCKBOX" 0x65bb_8e9f "A crate of rockets.",
    Cell "GOTCELL" 0xb3f7_9e94 "Some cells.",
    CellPack "GOTCELLBOX" 0x9054_a377 "Plenty of cells.",
    Shells "GOTSHELLS" 0xd8e2_43d6 "Some shells.",
    ShellBox "GOTSHELLBOX" 0x8c1e_af3b "Plenty of shells.",
    Backpack "GOTBACKPACK" 0x82f5_2bed "A backpack: you can carry twice the ammo.",
    Bfg "GOTBFG9000" 0x6965_eb48 "The big gun!",
    Chaingun "GOTCHAINGUN" 0x92e1_d2a9 "A chaingun!",
    Chainsaw "GOTCHAINSAW" 0x9928_62a8 "A chainsaw!",
    RocketLauncher "GOTLAUNCHER" 0xed2a_02c1 "A rocket launcher!",
    PlasmaRifle "GOTPLASMA" 0x33ad_3dbf "A plasma rifle!",
    Shotgun "GOTSHOTGUN" 0xcf08_eeac "A shotgun!",
    SuperShotgun "GOTSHOTGUN2" 0x8c23_cd0b "A double-barreled shotgun!",
    BlueSwitchLocked "PD_BLUEO" 0x9253_0c8d "This switch takes a blue key.",
    YellowSwitchLocked "PD_YELLOWO" 0x32e5_cb2c "This switch takes a yellow key.",
    RedSwitchLocked "PD_REDO" 0x3862_52f0 "This switch takes a red key.",
    BlueDoorLocked "PD_BLUEK" 0x27da_8c2e "This door takes a blue key.",
    YellowDoorLocked "PD_YELLOWK" 0xbc8c_747f "This door takes a yellow key.",
    RedDoorLocked "PD_REDK" 0x4728_2b7e "This door takes a red key.",
    GodOn "STSTR_DQDON" 0x7c32_2eea "God mode on.",
    GodOff "STSTR_DQDOFF" 0xfea9_98a0 "God mode off.",
    NoClipOn "STSTR_NCON" 0xc71d_5a77 "Walls no longer stop you.",
    NoClipOff "STSTR_NCOFF" 0x4bc2_78e5 "Walls stop you again.",
    Arsenal "STSTR_FAADDED" 0x2f5c_e2de "Every weapon.",
    ArsenalAndKeys "STSTR_KFAADDED" 0xf7f8_64c8 "Every weapon and key.",
    PowerToggled "STSTR_BEHOLDX" 0x82a5_5b48 "Power-up switched.",
    ChainsawCheat "STSTR_CHOPPERS" 0xc921_2d62 "Have a chainsaw.",
    BlueCardNeeded "PD_BLUEC" 0x1843_1fde "This door takes the blue card.",
    YellowCardNeeded "PD_YELLOWC" 0x04b4_2844 "This door takes the yellow card.",
    RedCardNeeded "PD_REDC" 0x7348_bc8d "This door takes the red card.",
    BlueSkullNeeded "PD_BLUES" 0x57f5_e931 "This door takes the blue skull.",
    YellowSkullNeeded "PD_YELLOWS" 0x4733_645c "This door takes the yellow skull.",
    RedSkullNeeded "PD_REDS" 0xa5fc_e2dc "This door takes the red skull.",
    AnyKeyNeeded "PD_ANY" 0x34b4_fff9 "This door takes any key.",
    ThreeKeysNeeded "PD_ALL3" 0x1ab9_1907 "This door takes a key of each color.",
    SixKeysNeeded "PD_ALL6" 0x107f_5f71 "This door takes all six keys.",
}
