//! Doom's 137 kinds of thing. Patches and traces refer to them by row, so the order is fixed.

use ticlock_fixed::Fixed;

use super::{FrameId as F, Sound as S, ThingFlags, ThingInfo};

const fn units(whole: i32) -> Fixed {
    Fixed::from_int(whole)
}

/// What a row has unless it says otherwise.
const USUAL: ThingInfo = ThingInfo {
    editor_number: -1,
    health: 1000,
    mass: 100,
    damage: 0,
    reaction_tics: 8,
    pain_chance: 0,
    speed: 0,
    radius: units(20),
    height: units(16),
    flags: ThingFlags::empty(),
    spawn: F::Null,
    see: F::Null,
    pain: F::Null,
    melee: F::Null,
    missile: F::Null,
    death: F::Null,
    gib: F::Null,
    raise: F::Null,
    see_sound: S::Silence,
    attack_sound: S::Silence,
    pain_sound: S::Silence,
    death_sound: S::Silence,
    active_sound: S::Silence,
};

macro_rules! things {
    ($($name:ident [$($flag:ident)|*] { $($field:ident: $value:expr),* $(,)? })*) => {
        numbered! {
            /// A row of the thing table (`mobjtype_t`).
            pub enum ThingKind { $($name)* }
        }

        pub(super) static THINGS: [ThingInfo; ThingKind::COUNT] = [$(ThingInfo {
            flags: ThingFlags::empty()$(.union(ThingFlags::$flag))*,
            $($field: $value,)*
            ..USUAL
        }),*];
    };
}

things! {
    Player [SOLID | SHOOTABLE | DROPS_OFF | PICKS_UP | NOT_IN_DEATHMATCH] {
        health: 100, reaction_tics: 0, pain_chance: 255, radius: units(16), height: units(56),
        spawn: F::Play, see: F::PlayRun1, pain: F::PlayPain, missile: F::PlayAtk1,
        death: F::PlayDie1, gib: F::PlayXdie1, pain_sound: S::Plpain, death_sound: S::Pldeth,
    }
    Zombieman [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 3004, health: 20, pain_chance: 200, speed: 8, height: units(56),
        spawn: F::PossStnd, see: F::PossRun1, pain: F::PossPain, missile: F::PossAtk1,
        death: F::PossDie1, gib: F::PossXdie1, raise: F::PossRaise1, see_sound: S::Posit1,
        attack_sound: S::Pistol, pain_sound: S::Popain, death_sound: S::Podth1,
        active_sound: S::Posact,
    }
    ShotgunGuy [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 9, health: 30, pain_chance: 170, speed: 8, height: units(56),
        spawn: F::SposStnd, see: F::SposRun1, pain: F::SposPain, missile: F::SposAtk1,
        death: F::SposDie1, gib: F::SposXdie1, raise: F::SposRaise1, see_sound: S::Posit2,
        pain_sound: S::Popain, death_sound: S::Podth2, active_sound: S::Posact,
    }
    ArchVile [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 64, health: 700, mass: 500, pain_chance: 10, speed: 15, height: units(56),
        spawn: F::VileStnd, see: F::VileRun1, pain: F::VilePain, missile: F::VileAtk1,
        death: F::VileDie1, see_sound: S::Vilsit, pain_sound: S::Vipain, death_sound: S::Vildth,
        active_sound: S::Vilact,
    }
    VileFire [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Fire1 }
    Revenant [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 66, health: 300, mass: 500, pain_chance: 100, speed: 10, height: units(56),
        spawn: F::SkelStnd, see: F::SkelRun1, pain: F::SkelPain, melee: F::SkelFist1,
        missile: F::SkelMiss1, death: F::SkelDie1, raise: F::SkelRaise1, see_sound: S::Skesit,
        pain_sound: S::Popain, death_sound: S::Skedth, active_sound: S::Skeact,
    }
    RevenantMissile [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 10, speed: units(10).to_bits(), radius: units(11), height: units(8),
        spawn: F::Tracer, death: F::Traceexp1, see_sound: S::Skeatk, death_sound: S::Barexp,
    }
    Smoke [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Smoke1 }
    Mancubus [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 67, health: 600, mass: 1000, pain_chance: 80, speed: 8, radius: units(48),
        height: units(64), spawn: F::FattStnd, see: F::FattRun1, pain: F::FattPain,
        missile: F::FattAtk1, death: F::FattDie1, raise: F::FattRaise1, see_sound: S::Mansit,
        pain_sound: S::Mnpain, death_sound: S::Mandth, active_sound: S::Posact,
    }
    MancubusShot [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 8, speed: units(20).to_bits(), radius: units(6), height: units(8),
        spawn: F::Fatshot1, death: F::Fatshotx1, see_sound: S::Firsht, death_sound: S::Firxpl,
    }
    Chaingunner [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 65, health: 70, pain_chance: 170, speed: 8, height: units(56),
        spawn: F::CposStnd, see: F::CposRun1, pain: F::CposPain, missile: F::CposAtk1,
        death: F::CposDie1, gib: F::CposXdie1, raise: F::CposRaise1, see_sound: S::Posit2,
        pain_sound: S::Popain, death_sound: S::Podth2, active_sound: S::Posact,
    }
    Imp [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 3001, health: 60, pain_chance: 200, speed: 8, height: units(56),
        spawn: F::TrooStnd, see: F::TrooRun1, pain: F::TrooPain, melee: F::TrooAtk1,
        missile: F::TrooAtk1, death: F::TrooDie1, gib: F::TrooXdie1, raise: F::TrooRaise1,
        see_sound: S::Bgsit1, pain_sound: S::Popain, death_sound: S::Bgdth1,
        active_sound: S::Bgact,
    }
    Demon [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 3002, health: 150, mass: 400, pain_chance: 180, speed: 10,
        radius: units(30), height: units(56), spawn: F::SargStnd, see: F::SargRun1,
        pain: F::SargPain, melee: F::SargAtk1, death: F::SargDie1, raise: F::SargRaise1,
        see_sound: S::Sgtsit, attack_sound: S::Sgtatk, pain_sound: S::Dmpain,
        death_sound: S::Sgtdth, active_sound: S::Dmact,
    }
    Spectre [SOLID | SHOOTABLE | SHADOW | COUNTS_AS_KILL] {
        editor_number: 58, health: 150, mass: 400, pain_chance: 180, speed: 10, radius: units(30),
        height: units(56), spawn: F::SargStnd, see: F::SargRun1, pain: F::SargPain,
        melee: F::SargAtk1, death: F::SargDie1, raise: F::SargRaise1, see_sound: S::Sgtsit,
        attack_sound: S::Sgtatk, pain_sound: S::Dmpain, death_sound: S::Sgtdth,
        active_sound: S::Dmact,
    }
    Cacodemon [SOLID | SHOOTABLE | FLOATS | NO_GRAVITY | COUNTS_AS_KILL] {
        editor_number: 3005, health: 400, mass: 400, pain_chance: 128, speed: 8, radius: units(31),
        height: units(56), spawn: F::HeadStnd, see: F::HeadRun1, pain: F::HeadPain,
        missile: F::HeadAtk1, death: F::HeadDie1, raise: F::HeadRaise1, see_sound: S::Cacsit,
        pain_sound: S::Dmpain, death_sound: S::Cacdth, active_sound: S::Dmact,
    }
    Baron [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 3003, mass: 1000, pain_chance: 50, speed: 8, radius: units(24),
        height: units(64), spawn: F::BossStnd, see: F::BossRun1, pain: F::BossPain,
        melee: F::BossAtk1, missile: F::BossAtk1, death: F::BossDie1, raise: F::BossRaise1,
        see_sound: S::Brssit, pain_sound: S::Dmpain, death_sound: S::Brsdth,
        active_sound: S::Dmact,
    }
    BaronShot [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 8, speed: units(15).to_bits(), radius: units(6), height: units(8),
        spawn: F::Brball1, death: F::Brballx1, see_sound: S::Firsht, death_sound: S::Firxpl,
    }
    HellKnight [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 69, health: 500, mass: 1000, pain_chance: 50, speed: 8, radius: units(24),
        height: units(64), spawn: F::Bos2Stnd, see: F::Bos2Run1, pain: F::Bos2Pain,
        melee: F::Bos2Atk1, missile: F::Bos2Atk1, death: F::Bos2Die1, raise: F::Bos2Raise1,
        see_sound: S::Kntsit, pain_sound: S::Dmpain, death_sound: S::Kntdth,
        active_sound: S::Dmact,
    }
    LostSoul [SOLID | SHOOTABLE | FLOATS | NO_GRAVITY] {
        editor_number: 3006, health: 100, mass: 50, damage: 3, pain_chance: 256, speed: 8,
        radius: units(16), height: units(56), spawn: F::SkullStnd, see: F::SkullRun1,
        pain: F::SkullPain, missile: F::SkullAtk1, death: F::SkullDie1, attack_sound: S::Sklatk,
        pain_sound: S::Dmpain, death_sound: S::Firxpl, active_sound: S::Dmact,
    }
    Spiderdemon [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 7, health: 3000, mass: 1000, pain_chance: 40, speed: 12, radius: units(128),
        height: units(100), spawn: F::SpidStnd, see: F::SpidRun1, pain: F::SpidPain,
        missile: F::SpidAtk1, death: F::SpidDie1, see_sound: S::Spisit, attack_sound: S::Shotgn,
        pain_sound: S::Dmpain, death_sound: S::Spidth, active_sound: S::Dmact,
    }
    Arachnotron [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 68, health: 500, mass: 600, pain_chance: 128, speed: 12, radius: units(64),
        height: units(64), spawn: F::BspiStnd, see: F::BspiSight, pain: F::BspiPain,
        missile: F::BspiAtk1, death: F::BspiDie1, raise: F::BspiRaise1, see_sound: S::Bspsit,
        pain_sound: S::Dmpain, death_sound: S::Bspdth, active_sound: S::Bspact,
    }
    Cyberdemon [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 16, health: 4000, mass: 1000, pain_chance: 20, speed: 16, radius: units(40),
        height: units(110), spawn: F::CyberStnd, see: F::CyberRun1, pain: F::CyberPain,
        missile: F::CyberAtk1, death: F::CyberDie1, see_sound: S::Cybsit, pain_sound: S::Dmpain,
        death_sound: S::Cybdth, active_sound: S::Dmact,
    }
    PainElemental [SOLID | SHOOTABLE | FLOATS | NO_GRAVITY | COUNTS_AS_KILL] {
        editor_number: 71, health: 400, mass: 400, pain_chance: 128, speed: 8, radius: units(31),
        height: units(56), spawn: F::PainStnd, see: F::PainRun1, pain: F::PainPain,
        missile: F::PainAtk1, death: F::PainDie1, raise: F::PainRaise1, see_sound: S::Pesit,
        pain_sound: S::Pepain, death_sound: S::Pedth, active_sound: S::Dmact,
    }
    Guard [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 84, health: 50, pain_chance: 170, speed: 8, height: units(56),
        spawn: F::SswvStnd, see: F::SswvRun1, pain: F::SswvPain, missile: F::SswvAtk1,
        death: F::SswvDie1, gib: F::SswvXdie1, raise: F::SswvRaise1, see_sound: S::Sssit,
        pain_sound: S::Popain, death_sound: S::Ssdth, active_sound: S::Posact,
    }
    Keen [SOLID | HANGS | NO_GRAVITY | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 72, health: 100, mass: 10000000, pain_chance: 256, radius: units(16),
        height: units(72), spawn: F::Keenstnd, pain: F::Keenpain, death: F::Commkeen,
        pain_sound: S::Keenpn, death_sound: S::Keendt,
    }
    BossBrain [SOLID | SHOOTABLE] {
        editor_number: 88, health: 250, mass: 10000000, pain_chance: 255, radius: units(16),
        spawn: F::Brain, pain: F::BrainPain, death: F::BrainDie1, pain_sound: S::Bospn,
        death_sound: S::Bosdth,
    }
    BossEye [UNTOUCHABLE | UNSEEN] { editor_number: 89, height: units(32), spawn: F::Braineye, see: F::Braineyesee }
    BossTarget [UNTOUCHABLE | UNSEEN] { editor_number: 87, height: units(32) }
    SpawnCube [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY | NO_CLIP] {
        damage: 3, speed: units(10).to_bits(), radius: units(6), height: units(32),
        spawn: F::Spawn1, see_sound: S::Bospit, death_sound: S::Firxpl,
    }
    SpawnFire [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Spawnfire1 }
    Barrel [SOLID | SHOOTABLE | NO_BLOOD] {
        editor_number: 2035, health: 20, radius: units(10), height: units(42), spawn: F::Bar1,
        death: F::Bexp, death_sound: S::Barexp,
    }
    ImpShot [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 3, speed: units(10).to_bits(), radius: units(6), height: units(8),
        spawn: F::Tball1, death: F::Tballx1, see_sound: S::Firsht, death_sound: S::Firxpl,
    }
    CacodemonShot [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 5, speed: units(10).to_bits(), radius: units(6), height: units(8),
        spawn: F::Rball1, death: F::Rballx1, see_sound: S::Firsht, death_sound: S::Firxpl,
    }
    Rocket [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 20, speed: units(20).to_bits(), radius: units(11), height: units(8),
        spawn: F::Rocket, death: F::Explode1, see_sound: S::Rlaunc, death_sound: S::Barexp,
    }
    Plasma [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 5, speed: units(25).to_bits(), radius: units(13), height: units(8),
        spawn: F::Plasball, death: F::Plasexp, see_sound: S::Plasma, death_sound: S::Firxpl,
    }
    BfgShot [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 100, speed: units(25).to_bits(), radius: units(13), height: units(8),
        spawn: F::Bfgshot, death: F::Bfgland, death_sound: S::Rxplod,
    }
    ArachnotronShot [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 5, speed: units(25).to_bits(), radius: units(13), height: units(8),
        spawn: F::ArachPlaz, death: F::ArachPlex, see_sound: S::Plasma, death_sound: S::Firxpl,
    }
    Puff [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Puff1 }
    Blood [UNTOUCHABLE] { spawn: F::Blood1 }
    TeleportFog [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Tfog }
    ItemFog [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Ifog }
    TeleportLanding [UNTOUCHABLE | UNSEEN] { editor_number: 14 }
    BfgFlash [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Bfgexp }
    GreenArmor [ITEM] { editor_number: 2018, spawn: F::Arm1 }
    BlueArmor [ITEM] { editor_number: 2019, spawn: F::Arm2 }
    HealthBonus [ITEM | COUNTS_AS_ITEM] { editor_number: 2014, spawn: F::Bon1 }
    ArmorBonus [ITEM | COUNTS_AS_ITEM] { editor_number: 2015, spawn: F::Bon2 }
    BlueCard [ITEM | NOT_IN_DEATHMATCH] { editor_number: 5, spawn: F::Bkey }
    RedCard [ITEM | NOT_IN_DEATHMATCH] { editor_number: 13, spawn: F::Rkey }
    YellowCard [ITEM | NOT_IN_DEATHMATCH] { editor_number: 6, spawn: F::Ykey }
    YellowSkull [ITEM | NOT_IN_DEATHMATCH] { editor_number: 39, spawn: F::Yskull }
    RedSkull [ITEM | NOT_IN_DEATHMATCH] { editor_number: 38, spawn: F::Rskull }
    BlueSkull [ITEM | NOT_IN_DEATHMATCH] { editor_number: 40, spawn: F::Bskull }
    Stimpack [ITEM] { editor_number: 2011, spawn: F::Stim }
    Medikit [ITEM] { editor_number: 2012, spawn: F::Medi }
    Soulsphere [ITEM | COUNTS_AS_ITEM] { editor_number: 2013, spawn: F::Soul }
    Invulnerability [ITEM | COUNTS_AS_ITEM] { editor_number: 2022, spawn: F::Pinv }
    Berserk [ITEM | COUNTS_AS_ITEM] { editor_number: 2023, spawn: F::Pstr }
    Invisibility [ITEM | COUNTS_AS_ITEM] { editor_number: 2024, spawn: F::Pins }
    RadiationSuit [ITEM] { editor_number: 2025, spawn: F::Suit }
    AreaMap [ITEM | COUNTS_AS_ITEM] { editor_number: 2026, spawn: F::Pmap }
    LightVisor [ITEM | COUNTS_AS_ITEM] { editor_number: 2045, spawn: F::Pvis }
    Megasphere [ITEM | COUNTS_AS_ITEM] { editor_number: 83, spawn: F::Mega }
    Clip [ITEM] { editor_number: 2007, spawn: F::Clip }
    BulletBox [ITEM] { editor_number: 2048, spawn: F::Ammo }
    RocketAmmo [ITEM] { editor_number: 2010, spawn: F::Rock }
    RocketBox [ITEM] { editor_number: 2046, spawn: F::Brok }
    Cell [ITEM] { editor_number: 2047, spawn: F::Cell }
    CellPack [ITEM] { editor_number: 17, spawn: F::Celp }
    Shells [ITEM] { editor_number: 2008, spawn: F::Shel }
    ShellBox [ITEM] { editor_number: 2049, spawn: F::Sbox }
    Backpack [ITEM] { editor_number: 8, spawn: F::Bpak }
    Bfg [ITEM] { editor_number: 2006, spawn: F::Bfug }
    Chaingun [ITEM] { editor_number: 2002, spawn: F::Mgun }
    Chainsaw [ITEM] { editor_number: 2005, spawn: F::Csaw }
    RocketLauncher [ITEM] { editor_number: 2003, spawn: F::Laun }
    PlasmaRifle [ITEM] { editor_number: 2004, spawn: F::Plas }
    Shotgun [ITEM] { editor_number: 2001, spawn: F::Shot }
    SuperShotgun [ITEM] { editor_number: 82, spawn: F::Shot2 }
    TallTechLamp [SOLID] { editor_number: 85, radius: units(16), spawn: F::Techlamp }
    ShortTechLamp [SOLID] { editor_number: 86, radius: units(16), spawn: F::Tech2lamp }
    FloorLamp [SOLID] { editor_number: 2028, radius: units(16), spawn: F::Colu }
    TallGreenPillar [SOLID] { editor_number: 30, radius: units(16), spawn: F::Tallgrncol }
    ShortGreenPillar [SOLID] { editor_number: 31, radius: units(16), spawn: F::Shrtgrncol }
    TallRedPillar [SOLID] { editor_number: 32, radius: units(16), spawn: F::Tallredcol }
    ShortRedPillar [SOLID] { editor_number: 33, radius: units(16), spawn: F::Shrtredcol }
    SkullPillar [SOLID] { editor_number: 37, radius: units(16), spawn: F::Skullcol }
    HeartPillar [SOLID] { editor_number: 36, radius: units(16), spawn: F::Heartcol }
    EvilEye [SOLID] { editor_number: 41, radius: units(16), spawn: F::Evileye }
    FloatingSkulls [SOLID] { editor_number: 42, radius: units(16), spawn: F::Floatskull }
    BurntTree [SOLID] { editor_number: 43, radius: units(16), spawn: F::Torchtree }
    TallBlueTorch [SOLID] { editor_number: 44, radius: units(16), spawn: F::Bluetorch }
    TallGreenTorch [SOLID] { editor_number: 45, radius: units(16), spawn: F::Greentorch }
    TallRedTorch [SOLID] { editor_number: 46, radius: units(16), spawn: F::Redtorch }
    ShortBlueTorch [SOLID] { editor_number: 55, radius: units(16), spawn: F::Btorchshrt }
    ShortGreenTorch [SOLID] { editor_number: 56, radius: units(16), spawn: F::Gtorchshrt }
    ShortRedTorch [SOLID] { editor_number: 57, radius: units(16), spawn: F::Rtorchshrt }
    Stalagmite [SOLID] { editor_number: 47, radius: units(16), spawn: F::Stalagtite }
    TechPillar [SOLID] { editor_number: 48, radius: units(16), spawn: F::Techpillar }
    Candle [] { editor_number: 34, spawn: F::Candlestik }
    Candelabra [SOLID] { editor_number: 35, radius: units(16), spawn: F::Candelabra }
    SolidHangingTwitcher [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 49, radius: units(16), height: units(68), spawn: F::Bloodytwitch,
    }
    SolidHangingBody [SOLID | HANGS | NO_GRAVITY] { editor_number: 50, radius: units(16), height: units(84), spawn: F::Meat2 }
    SolidHangingOneLegged [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 51, radius: units(16), height: units(84), spawn: F::Meat3,
    }
    SolidHangingLegs [SOLID | HANGS | NO_GRAVITY] { editor_number: 52, radius: units(16), height: units(68), spawn: F::Meat4 }
    SolidHangingLeg [SOLID | HANGS | NO_GRAVITY] { editor_number: 53, radius: units(16), height: units(52), spawn: F::Meat5 }
    HangingBody [HANGS | NO_GRAVITY] { editor_number: 59, height: units(84), spawn: F::Meat2 }
    HangingLegs [HANGS | NO_GRAVITY] { editor_number: 60, height: units(68), spawn: F::Meat4 }
    HangingOneLegged [HANGS | NO_GRAVITY] { editor_number: 61, height: units(52), spawn: F::Meat3 }
    HangingLeg [HANGS | NO_GRAVITY] { editor_number: 62, height: units(52), spawn: F::Meat5 }
    HangingTwitcher [HANGS | NO_GRAVITY] { editor_number: 63, height: units(68), spawn: F::Bloodytwitch }
    DeadCacodemon [] { editor_number: 22, spawn: F::HeadDie6 }
    DeadPlayer [] { editor_number: 15, spawn: F::PlayDie7 }
    DeadZombieman [] { editor_number: 18, spawn: F::PossDie5 }
    DeadDemon [] { editor_number: 21, spawn: F::SargDie6 }
    DeadLostSoul [] { editor_number: 23, spawn: F::SkullDie6 }
    DeadImp [] { editor_number: 20, spawn: F::TrooDie5 }
    DeadShotgunGuy [] { editor_number: 19, spawn: F::SposDie5 }
    BloodyMess [] { editor_number: 10, spawn: F::PlayXdie9 }
    BloodyMess2 [] { editor_number: 12, spawn: F::PlayXdie9 }
    SkullStack [SOLID] { editor_number: 28, radius: units(16), spawn: F::Headsonstick }
    Gibs [] { editor_number: 24, spawn: F::Gibs }
    SkullOnPole [SOLID] { editor_number: 27, radius: units(16), spawn: F::Headonastick }
    SkullsAndCandles [SOLID] { editor_number: 29, radius: units(16), spawn: F::Headcandles }
    ImpaledBody [SOLID] { editor_number: 25, radius: units(16), spawn: F::Deadstick }
    ImpaledTwitcher [SOLID] { editor_number: 26, radius: units(16), spawn: F::Livestick }
    BigTree [SOLID] { editor_number: 54, radius: units(32), spawn: F::Bigtree }
    BurningBarrel [SOLID] { editor_number: 70, radius: units(16), spawn: F::Bbar1 }
    HangingGutted [SOLID | HANGS | NO_GRAVITY] { editor_number: 73, radius: units(16), height: units(88), spawn: F::Hangnoguts }
    HangingBrainless [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 74, radius: units(16), height: units(88), spawn: F::Hangbnobrain,
    }
    HangingTorsoDown [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 75, radius: units(16), height: units(64), spawn: F::Hangtlookdn,
    }
    HangingTorsoOpen [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 76, radius: units(16), height: units(64), spawn: F::Hangtskull,
    }
    HangingTorsoUp [SOLID | HANGS | NO_GRAVITY] { editor_number: 77, radius: units(16), height: units(64), spawn: F::Hangtlookup }
    HangingTorsoBrainless [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 78, radius: units(16), height: units(64), spawn: F::Hangtnobrain,
    }
    LargeBloodPool [UNTOUCHABLE] { editor_number: 79, spawn: F::Colongibs }
    SmallBloodPool [UNTOUCHABLE] { editor_number: 80, spawn: F::Smallpool }
    BrainPool [UNTOUCHABLE] { editor_number: 81, spawn: F::Brainstem }
}
