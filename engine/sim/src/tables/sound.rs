macro_rules! sounds {
    ($($name:ident $priority:literal,)*) => {
        numbered! {
            /// A sound effect, named after its lump without the leading `DS`.
            pub enum Sound { $($name)* }
        }

        impl Sound {
            /// Which sound gives way when channels run out: the higher number does.
            pub const fn priority(self) -> u8 {
                [$($priority),*][self as usize]
            }
        }
    };
}

sounds! {
    Silence 0, Pistol 64, Shotgn 64, Sgcock 64, Dshtgn 64, Dbopn 64, Dbcls 64, Dbload 64,
    Plasma 64, Bfg 64, Sawup 64, Sawidl 118, Sawful 64, Sawhit 64, Rlaunc 64, Rxplod 70, Firsht 70,
    Firxpl 70, Pstart 100, Pstop 100, Doropn 100, Dorcls 100, Stnmov 119, Swtchn 78, Swtchx 78,
    Plpain 96, Dmpain 96, Popain 96, Vipain 96, Mnpain 96, Pepain 96, Slop 78, Itemup 78, Wpnup 78,
    Oof 96, Telept 32, Posit1 98, Posit2 98, Posit3 98, Bgsit1 98, Bgsit2 98, Sgtsit 98, Cacsit 98,
    Brssit 94, Cybsit 92, Spisit 90, Bspsit 90, Kntsit 90, Vilsit 90, Mansit 90, Pesit 90,
    Sklatk 70, Sgtatk 70, Skepch 70, Vilatk 70, Claw 70, Skeswg 70, Pldeth 32, Pdiehi 32,
    Podth1 70, Podth2 70, Podth3 70, Bgdth1 70, Bgdth2 70, Sgtdth 70, Cacdth 70, Skldth 70,
    Brsdth 32, Cybdth 32, Spidth 32, Bspdth 32, Vildth 32, Kntdth 32, Pedth 32, Skedth 32,
    Posact 120, Bgact 120, Dmact 120, Bspact 100, Bspwlk 100, Vilact 100, Noway 78, Barexp 60,
    Punch 64, Hoof 70, Metal 70, Chgun 64, Tink 60, Bdopn 100, Bdcls 100, Itmbk 100, Flame 32,
    Flamst 32, Getpow 60, Bospit 70, Boscub 70, Bossit 70, Bospn 70, Bosdth 70, Manatk 70,
    Mandth 70, Sssit 70, Ssdth 70, Keenpn 70, Keendt 70, Skeact 70, Skesit 70, Skeatk 70, Radio 60,
}
