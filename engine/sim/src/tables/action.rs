numbered! {
    /// What a frame does as it starts. Each has the name of Doom's function, without the `A_`.
    #[doc(alias = "actionf_t")]
    pub enum Action {
        Light0 "A_Light0" WeaponReady "A_WeaponReady" Lower "A_Lower" Raise "A_Raise"
        Punch "A_Punch" ReFire "A_ReFire" FirePistol "A_FirePistol" Light1 "A_Light1"
        FireShotgun "A_FireShotgun" Light2 "A_Light2" FireShotgun2 "A_FireShotgun2"
        CheckReload "A_CheckReload" OpenShotgun2 "A_OpenShotgun2" LoadShotgun2 "A_LoadShotgun2"
        CloseShotgun2 "A_CloseShotgun2" FireCGun "A_FireCGun" GunFlash "A_GunFlash"
        FireMissile "A_FireMissile" Saw "A_Saw" FirePlasma "A_FirePlasma" BfgSound "A_BFGsound"
        FireBfg "A_FireBFG" BfgSpray "A_BFGSpray" Explode "A_Explode" Pain "A_Pain"
        PlayerScream "A_PlayerScream" Fall "A_Fall" XScream "A_XScream" Look "A_Look"
        Chase "A_Chase" FaceTarget "A_FaceTarget" PosAttack "A_PosAttack" Scream "A_Scream"
        SPosAttack "A_SPosAttack" VileChase "A_VileChase" VileStart "A_VileStart"
        VileTarget "A_VileTarget" VileAttack "A_VileAttack" StartFire "A_StartFire" Fire "A_Fire"
        FireCrackle "A_FireCrackle" Tracer "A_Tracer" SkelWhoosh "A_SkelWhoosh"
        SkelFist "A_SkelFist" SkelMissile "A_SkelMissile" FatRaise "A_FatRaise"
        FatAttack1 "A_FatAttack1" FatAttack2 "A_FatAttack2" FatAttack3 "A_FatAttack3"
        BossDeath "A_BossDeath" CPosAttack "A_CPosAttack" CPosRefire "A_CPosRefire"
        TroopAttack "A_TroopAttack" SargAttack "A_SargAttack" HeadAttack "A_HeadAttack"
        BruisAttack "A_BruisAttack" SkullAttack "A_SkullAttack" Metal "A_Metal"
        SpidRefire "A_SpidRefire" BabyMetal "A_BabyMetal" BspiAttack "A_BspiAttack" Hoof "A_Hoof"
        CyberAttack "A_CyberAttack" PainAttack "A_PainAttack" PainDie "A_PainDie"
        KeenDie "A_KeenDie" BrainPain "A_BrainPain" BrainScream "A_BrainScream"
        BrainDie "A_BrainDie" BrainAwake "A_BrainAwake" BrainSpit "A_BrainSpit"
        SpawnSound "A_SpawnSound" SpawnFly "A_SpawnFly" BrainExplode "A_BrainExplode"
    }
}
