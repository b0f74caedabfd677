numbered! {
    /// What a frame does as it starts. Each has the name of Doom's function, without the `A_`.
    pub enum Action {
        Light0 WeaponReady Lower Raise Punch ReFire FirePistol Light1 FireShotgun Light2
        FireShotgun2 CheckReload OpenShotgun2 LoadShotgun2 CloseShotgun2 FireCGun GunFlash
        FireMissile Saw FirePlasma BfgSound FireBfg BfgSpray Explode Pain PlayerScream Fall XScream
        Look Chase FaceTarget PosAttack Scream SPosAttack VileChase VileStart VileTarget VileAttack
        StartFire Fire FireCrackle Tracer SkelWhoosh SkelFist SkelMissile FatRaise FatAttack1
        FatAttack2 FatAttack3 BossDeath CPosAttack CPosRefire TroopAttack SargAttack HeadAttack
        BruisAttack SkullAttack Metal SpidRefire BabyMetal BspiAttack Hoof CyberAttack PainAttack
        PainDie KeenDie BrainPain BrainScream BrainDie BrainAwake BrainSpit SpawnSound SpawnFly
        BrainExplode
    }
}
