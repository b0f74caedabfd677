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

numbered! {
    /// An action that MBF adds. It reads its frame's two spare numbers.
    pub enum MbfAction {
        Detonate "A_Detonate" Mushroom "A_Mushroom"
        Die "A_Die" Spawn "A_Spawn"
        Turn "A_Turn" Face "A_Face"
        Scratch "A_Scratch" PlaySound "A_PlaySound"
        RandomJump "A_RandomJump" LineEffect "A_LineEffect"
        BetaSkullAttack "A_BetaSkullAttack" Stop "A_Stop"
        FireOldBfg "A_FireOldBFG"
    }
}

numbered! {
    /// An action that MBF21 adds. It reads its frame's arguments.
    pub enum Mbf21Action {
        SpawnObject "A_SpawnObject" MonsterProjectile "A_MonsterProjectile"
        MonsterBulletAttack "A_MonsterBulletAttack" MonsterMeleeAttack "A_MonsterMeleeAttack"
        RadiusDamage "A_RadiusDamage" NoiseAlert "A_NoiseAlert"
        HealChase "A_HealChase" SeekTracer "A_SeekTracer"
        FindTracer "A_FindTracer" ClearTracer "A_ClearTracer"
        JumpIfHealthBelow "A_JumpIfHealthBelow" JumpIfTargetInSight "A_JumpIfTargetInSight"
        JumpIfTargetCloser "A_JumpIfTargetCloser" JumpIfTracerInSight "A_JumpIfTracerInSight"
        JumpIfTracerCloser "A_JumpIfTracerCloser" JumpIfFlagsSet "A_JumpIfFlagsSet"
        AddFlags "A_AddFlags" RemoveFlags "A_RemoveFlags"
        WeaponProjectile "A_WeaponProjectile" WeaponBulletAttack "A_WeaponBulletAttack"
        WeaponMeleeAttack "A_WeaponMeleeAttack" WeaponSound "A_WeaponSound"
        WeaponAlert "A_WeaponAlert" WeaponJump "A_WeaponJump"
        ConsumeAmmo "A_ConsumeAmmo" CheckAmmo "A_CheckAmmo"
        RefireTo "A_RefireTo" GunFlashTo "A_GunFlashTo"
    }
}

impl Mbf21Action {
    /// Its first arguments, where a patch gives none. The rest are 0.
    pub(super) fn usual_arguments(self) -> &'static [i32] {
        match self {
            Self::MonsterBulletAttack => &[0, 0, 1, 3, 5],
            Self::MonsterMeleeAttack => &[3, 8],
            Self::FindTracer => &[0, 10],
            Self::WeaponBulletAttack => &[0, 0, 1, 5, 3],
            Self::WeaponMeleeAttack => &[2, 10, 1 << 16],
            _ => &[],
        }
    }
}

/// Any action. One that is later than the game's version does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodePointer {
    /// One of Doom's.
    Doom(Action),
    /// One of MBF's.
    Mbf(MbfAction),
    /// One of MBF21's.
    Mbf21(Mbf21Action),
}

impl CodePointer {
    /// The one with this name, without the `A_` and in any case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let doom = Action::ALL.into_iter().map(|it| (it.name(), Self::Doom(it)));
        let mbf = MbfAction::ALL.into_iter().map(|it| (it.name(), Self::Mbf(it)));
        let mbf21 = Mbf21Action::ALL.into_iter().map(|it| (it.name(), Self::Mbf21(it)));
        doom.chain(mbf).chain(mbf21).find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, it)| it)
    }
}
