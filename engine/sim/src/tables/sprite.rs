numbered! {
    /// A set of pictures, named by the four letters that their lumps start with.
    #[doc(alias = "spritenum_t")]
    pub enum Sprite {
        Troo "SPR_TROO" Shtg "SPR_SHTG" Pung "SPR_PUNG" Pisg "SPR_PISG" Pisf "SPR_PISF"
        Shtf "SPR_SHTF" Sht2 "SPR_SHT2" Chgg "SPR_CHGG" Chgf "SPR_CHGF" Misg "SPR_MISG"
        Misf "SPR_MISF" Sawg "SPR_SAWG" Plsg "SPR_PLSG" Plsf "SPR_PLSF" Bfgg "SPR_BFGG"
        Bfgf "SPR_BFGF" Blud "SPR_BLUD" Puff "SPR_PUFF" Bal1 "SPR_BAL1" Bal2 "SPR_BAL2"
        Plss "SPR_PLSS" Plse "SPR_PLSE" Misl "SPR_MISL" Bfs1 "SPR_BFS1" Bfe1 "SPR_BFE1"
        Bfe2 "SPR_BFE2" Tfog "SPR_TFOG" Ifog "SPR_IFOG" Play "SPR_PLAY" Poss "SPR_POSS"
        Spos "SPR_SPOS" Vile "SPR_VILE" Fire "SPR_FIRE" Fatb "SPR_FATB" Fbxp "SPR_FBXP"
        Skel "SPR_SKEL" Manf "SPR_MANF" Fatt "SPR_FATT" Cpos "SPR_CPOS" Sarg "SPR_SARG"
        Head "SPR_HEAD" Bal7 "SPR_BAL7" Boss "SPR_BOSS" Bos2 "SPR_BOS2" Skul "SPR_SKUL"
        Spid "SPR_SPID" Bspi "SPR_BSPI" Apls "SPR_APLS" Apbx "SPR_APBX" Cybr "SPR_CYBR"
        Pain "SPR_PAIN" Sswv "SPR_SSWV" Keen "SPR_KEEN" Bbrn "SPR_BBRN" Bosf "SPR_BOSF"
        Arm1 "SPR_ARM1" Arm2 "SPR_ARM2" Bar1 "SPR_BAR1" Bexp "SPR_BEXP" Fcan "SPR_FCAN"
        Bon1 "SPR_BON1" Bon2 "SPR_BON2" Bkey "SPR_BKEY" Rkey "SPR_RKEY" Ykey "SPR_YKEY"
        Bsku "SPR_BSKU" Rsku "SPR_RSKU" Ysku "SPR_YSKU" Stim "SPR_STIM" Medi "SPR_MEDI"
        Soul "SPR_SOUL" Pinv "SPR_PINV" Pstr "SPR_PSTR" Pins "SPR_PINS" Mega "SPR_MEGA"
        Suit "SPR_SUIT" Pmap "SPR_PMAP" Pvis "SPR_PVIS" Clip "SPR_CLIP" Ammo "SPR_AMMO"
        Rock "SPR_ROCK" Brok "SPR_BROK" Cell "SPR_CELL" Celp "SPR_CELP" Shel "SPR_SHEL"
        Sbox "SPR_SBOX" Bpak "SPR_BPAK" Bfug "SPR_BFUG" Mgun "SPR_MGUN" Csaw "SPR_CSAW"
        Laun "SPR_LAUN" Plas "SPR_PLAS" Shot "SPR_SHOT" Sgn2 "SPR_SGN2" Colu "SPR_COLU"
        Smt2 "SPR_SMT2" Gor1 "SPR_GOR1" Pol2 "SPR_POL2" Pol5 "SPR_POL5" Pol4 "SPR_POL4"
        Pol3 "SPR_POL3" Pol1 "SPR_POL1" Pol6 "SPR_POL6" Gor2 "SPR_GOR2" Gor3 "SPR_GOR3"
        Gor4 "SPR_GOR4" Gor5 "SPR_GOR5" Smit "SPR_SMIT" Col1 "SPR_COL1" Col2 "SPR_COL2"
        Col3 "SPR_COL3" Col4 "SPR_COL4" Cand "SPR_CAND" Cbra "SPR_CBRA" Col6 "SPR_COL6"
        Tre1 "SPR_TRE1" Tre2 "SPR_TRE2" Elec "SPR_ELEC" Ceye "SPR_CEYE" Fsku "SPR_FSKU"
        Col5 "SPR_COL5" Tblu "SPR_TBLU" Tgrn "SPR_TGRN" Tred "SPR_TRED" Smbt "SPR_SMBT"
        Smgt "SPR_SMGT" Smrt "SPR_SMRT" Hdb1 "SPR_HDB1" Hdb2 "SPR_HDB2" Hdb3 "SPR_HDB3"
        Hdb4 "SPR_HDB4" Hdb5 "SPR_HDB5" Hdb6 "SPR_HDB6" Pob1 "SPR_POB1" Pob2 "SPR_POB2"
        Brs1 "SPR_BRS1" Tlmp "SPR_TLMP" Tlp2 "SPR_TLP2"
    }
}
