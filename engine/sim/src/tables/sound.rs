macro_rules! sounds {
    ($($name:ident $alias:literal $priority:literal,)*) => {
        numbered! {
            /// A sound effect, named after its lump without the leading `DS`.
            #[doc(alias = "sfxenum_t")]
            pub enum Sound { $($name $alias)* }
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
    Silence "sfx_None" 0, Pistol "sfx_pistol" 64, Shotgn "sfx_shotgn" 64, Sgcock "sfx_sgcock" 64,
    Dshtgn "sfx_dshtgn" 64, Dbopn "sfx_dbopn" 64, Dbcls "sfx_dbcls" 64, Dbload "sfx_dbload" 64,
    Plasma "sfx_plasma" 64, Bfg "sfx_bfg" 64, Sawup "sfx_sawup" 64, Sawidl "sfx_sawidl" 118,
    Sawful "sfx_sawful" 64, Sawhit "sfx_sawhit" 64, Rlaunc "sfx_rlaunc" 64, Rxplod "sfx_rxplod" 70,
    Firsht "sfx_firsht" 70, Firxpl "sfx_firxpl" 70, Pstart "sfx_pstart" 100, Pstop "sfx_pstop" 100,
    Doropn "sfx_doropn" 100, Dorcls "sfx_dorcls" 100, Stnmov "sfx_stnmov" 119,
    Swtchn "sfx_swtchn" 78, Swtchx "sfx_swtchx" 78, Plpain "sfx_plpain" 96, Dmpain "sfx_dmpain" 96,
    Popain "sfx_popain" 96, Vipain "sfx_vipain" 96, Mnpain "sfx_mnpain" 96, Pepain "sfx_pepain" 96,
    Slop "sfx_slop" 78, Itemup "sfx_itemup" 78, Wpnup "sfx_wpnup" 78, Oof "sfx_oof" 96,
    Telept "sfx_telept" 32, Posit1 "sfx_posit1" 98, Posit2 "sfx_posit2" 98, Posit3 "sfx_posit3" 98,
    Bgsit1 "sfx_bgsit1" 98, Bgsit2 "sfx_bgsit2" 98, Sgtsit "sfx_sgtsit" 98, Cacsit "sfx_cacsit" 98,
    Brssit "sfx_brssit" 94, Cybsit "sfx_cybsit" 92, Spisit "sfx_spisit" 90, Bspsit "sfx_bspsit" 90,
    Kntsit "sfx_kntsit" 90, Vilsit "sfx_vilsit" 90, Mansit "sfx_mansit" 90, Pesit "sfx_pesit" 90,
    Sklatk "sfx_sklatk" 70, Sgtatk "sfx_sgtatk" 70, Skepch "sfx_skepch" 70, Vilatk "sfx_vilatk" 70,
    Claw "sfx_claw" 70, Skeswg "sfx_skeswg" 70, Pldeth "sfx_pldeth" 32, Pdiehi "sfx_pdiehi" 32,
    Podth1 "sfx_podth1" 70, Podth2 "sfx_podth2" 70, Podth3 "sfx_podth3" 70, Bgdth1 "sfx_bgdth1" 70,
    Bgdth2 "sfx_bgdth2" 70, Sgtdth "sfx_sgtdth" 70, Cacdth "sfx_cacdth" 70, Skldth "sfx_skldth" 70,
    Brsdth "sfx_brsdth" 32, Cybdth "sfx_cybdth" 32, Spidth "sfx_spidth" 32, Bspdth "sfx_bspdth" 32,
    Vildth "sfx_vildth" 32, Kntdth "sfx_kntdth" 32, Pedth "sfx_pedth" 32, Skedth "sfx_skedth" 32,
    Posact "sfx_posact" 120, Bgact "sfx_bgact" 120, Dmact "sfx_dmact" 120, Bspact "sfx_bspact" 100,
    Bspwlk "sfx_bspwlk" 100, Vilact "sfx_vilact" 100, Noway "sfx_noway" 78, Barexp "sfx_barexp" 60,
    Punch "sfx_punch" 64, Hoof "sfx_hoof" 70, Metal "sfx_metal" 70, Chgun "sfx_chgun" 64,
    Tink "sfx_tink" 60, Bdopn "sfx_bdopn" 100, Bdcls "sfx_bdcls" 100, Itmbk "sfx_itmbk" 100,
    Flame "sfx_flame" 32, Flamst "sfx_flamst" 32, Getpow "sfx_getpow" 60, Bospit "sfx_bospit" 70,
    Boscub "sfx_boscub" 70, Bossit "sfx_bossit" 70, Bospn "sfx_bospn" 70, Bosdth "sfx_bosdth" 70,
    Manatk "sfx_manatk" 70, Mandth "sfx_mandth" 70, Sssit "sfx_sssit" 70, Ssdth "sfx_ssdth" 70,
    Keenpn "sfx_keenpn" 70, Keendt "sfx_keendt" 70, Skeact "sfx_skeact" 70, Skesit "sfx_skesit" 70,
    Skeatk "sfx_skeatk" 70, Radio "sfx_radio" 60,
}
