//! Doom's 137 kinds of thing. Patches and traces refer to them by row, so the order is fixed.

use ticlock_fixed::Fixed;

use super::{FrameId as F, Sound as S, ThingFlags, ThingInfo, ThingTraits};

const fn units(whole: i32) -> Fixed {
    Fixed::from_int(whole)
}

/// What a row has unless it says otherwise.
pub(super) const USUAL: ThingInfo = ThingInfo {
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
    traits: ThingTraits::NONE,
};

macro_rules! things {
    ($($name:ident $alias:literal [$($flag:ident)|*] { $($field:ident: $value:expr),* $(,)? })*) => {
        numbered! {
            /// A row of the thing table (`mobjtype_t`).
            #[doc(alias = "mobjtype_t")]
            pub enum ThingKind { $($name $alias)* }
        }

        pub(super) static THINGS: [ThingInfo; ThingKind::COUNT] = [$(ThingInfo {
            flags: ThingFlags::empty()$(.union(ThingFlags::$flag))*,
            $($field: $value,)*
            ..USUAL
        }),*];
    };
}

things! {
    Player "MT_PLAYER" [SOLID | SHOOTABLE | DROPS_OFF | PICKS_UP | NOT_IN_DEATHMATCH] {
        health: 100, reaction_tics: 0, pain_chance: 255, radius: units(16), height: units(56),
        spawn: F::Play, see: F::PlayRun1, pain: F::PlayPain, missile: F::PlayAtk1,
        death: F::PlayDie1, gib: F::PlayXdie1, pain_sound: S::Plpain, death_sound: S::Pldeth,
    }
    Zombieman "MT_POSSESSED" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 3004, health: 20, pain_chance: 200, speed: 8, height: units(56),
        spawn: F::PossStnd, see: F::PossRun1, pain: F::PossPain, missile: F::PossAtk1,
        death: F::PossDie1, gib: F::PossXdie1, raise: F::PossRaise1, see_sound: S::Posit1,
        attack_sound: S::Pistol, pain_sound: S::Popain, death_sound: S::Podth1,
        active_sound: S::Posact,
    }
    ShotgunGuy "MT_SHOTGUY" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 9, health: 30, pain_chance: 170, speed: 8, height: units(56),
        spawn: F::SposStnd, see: F::SposRun1, pain: F::SposPain, missile: F::SposAtk1,
        death: F::SposDie1, gib: F::SposXdie1, raise: F::SposRaise1, see_sound: S::Posit2,
        pain_sound: S::Popain, death_sound: S::Podth2, active_sound: S::Posact,
    }
    ArchVile "MT_VILE" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 64, health: 700, mass: 500, pain_chance: 10, speed: 15, height: units(56),
        spawn: F::VileStnd, see: F::VileRun1, pain: F::VilePain, missile: F::VileAtk1,
        death: F::VileDie1, see_sound: S::Vilsit, pain_sound: S::Vipain, death_sound: S::Vildth,
        active_sound: S::Vilact,
    }
    VileFire "MT_FIRE" [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Fire1 }
    Revenant "MT_UNDEAD" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 66, health: 300, mass: 500, pain_chance: 100, speed: 10, height: units(56),
        spawn: F::SkelStnd, see: F::SkelRun1, pain: F::SkelPain, melee: F::SkelFist1,
        missile: F::SkelMiss1, death: F::SkelDie1, raise: F::SkelRaise1, see_sound: S::Skesit,
        pain_sound: S::Popain, death_sound: S::Skedth, active_sound: S::Skeact,
    }
    RevenantMissile "MT_TRACER" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 10, speed: units(10).to_bits(), radius: units(11), height: units(8),
        spawn: F::Tracer, death: F::Traceexp1, see_sound: S::Skeatk, death_sound: S::Barexp,
    }
    Smoke "MT_SMOKE" [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Smoke1 }
    Mancubus "MT_FATSO" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 67, health: 600, mass: 1000, pain_chance: 80, speed: 8, radius: units(48),
        height: units(64), spawn: F::FattStnd, see: F::FattRun1, pain: F::FattPain,
        missile: F::FattAtk1, death: F::FattDie1, raise: F::FattRaise1, see_sound: S::Mansit,
        pain_sound: S::Mnpain, death_sound: S::Mandth, active_sound: S::Posact,
    }
    MancubusShot "MT_FATSHOT" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 8, speed: units(20).to_bits(), radius: units(6), height: units(8),
        spawn: F::Fatshot1, death: F::Fatshotx1, see_sound: S::Firsht, death_sound: S::Firxpl,
    }
    Chaingunner "MT_CHAINGUY" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 65, health: 70, pain_chance: 170, speed: 8, height: units(56),
        spawn: F::CposStnd, see: F::CposRun1, pain: F::CposPain, missile: F::CposAtk1,
        death: F::CposDie1, gib: F::CposXdie1, raise: F::CposRaise1, see_sound: S::Posit2,
        pain_sound: S::Popain, death_sound: S::Podth2, active_sound: S::Posact,
    }
    Imp "MT_TROOP" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 3001, health: 60, pain_chance: 200, speed: 8, height: units(56),
        spawn: F::TrooStnd, see: F::TrooRun1, pain: F::TrooPain, melee: F::TrooAtk1,
        missile: F::TrooAtk1, death: F::TrooDie1, gib: F::TrooXdie1, raise: F::TrooRaise1,
        see_sound: S::Bgsit1, pain_sound: S::Popain, death_sound: S::Bgdth1,
        active_sound: S::Bgact,
    }
    Demon "MT_SERGEANT" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 3002, health: 150, mass: 400, pain_chance: 180, speed: 10,
        radius: units(30), height: units(56), spawn: F::SargStnd, see: F::SargRun1,
        pain: F::SargPain, melee: F::SargAtk1, death: F::SargDie1, raise: F::SargRaise1,
        see_sound: S::Sgtsit, attack_sound: S::Sgtatk, pain_sound: S::Dmpain,
        death_sound: S::Sgtdth, active_sound: S::Dmact,
    }
    Spectre "MT_SHADOWS" [SOLID | SHOOTABLE | SHADOW | COUNTS_AS_KILL] {
        editor_number: 58, health: 150, mass: 400, pain_chance: 180, speed: 10, radius: units(30),
        height: units(56), spawn: F::SargStnd, see: F::SargRun1, pain: F::SargPain,
        melee: F::SargAtk1, death: F::SargDie1, raise: F::SargRaise1, see_sound: S::Sgtsit,
        attack_sound: S::Sgtatk, pain_sound: S::Dmpain, death_sound: S::Sgtdth,
        active_sound: S::Dmact,
    }
    Cacodemon "MT_HEAD" [SOLID | SHOOTABLE | FLOATS | NO_GRAVITY | COUNTS_AS_KILL] {
        editor_number: 3005, health: 400, mass: 400, pain_chance: 128, speed: 8, radius: units(31),
        height: units(56), spawn: F::HeadStnd, see: F::HeadRun1, pain: F::HeadPain,
        missile: F::HeadAtk1, death: F::HeadDie1, raise: F::HeadRaise1, see_sound: S::Cacsit,
        pain_sound: S::Dmpain, death_sound: S::Cacdth, active_sound: S::Dmact,
    }
    Baron "MT_BRUISER" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 3003, mass: 1000, pain_chance: 50, speed: 8, radius: units(24),
        height: units(64), spawn: F::BossStnd, see: F::BossRun1, pain: F::BossPain,
        melee: F::BossAtk1, missile: F::BossAtk1, death: F::BossDie1, raise: F::BossRaise1,
        see_sound: S::Brssit, pain_sound: S::Dmpain, death_sound: S::Brsdth,
        active_sound: S::Dmact,
    }
    BaronShot "MT_BRUISERSHOT" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 8, speed: units(15).to_bits(), radius: units(6), height: units(8),
        spawn: F::Brball1, death: F::Brballx1, see_sound: S::Firsht, death_sound: S::Firxpl,
    }
    HellKnight "MT_KNIGHT" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 69, health: 500, mass: 1000, pain_chance: 50, speed: 8, radius: units(24),
        height: units(64), spawn: F::Bos2Stnd, see: F::Bos2Run1, pain: F::Bos2Pain,
        melee: F::Bos2Atk1, missile: F::Bos2Atk1, death: F::Bos2Die1, raise: F::Bos2Raise1,
        see_sound: S::Kntsit, pain_sound: S::Dmpain, death_sound: S::Kntdth,
        active_sound: S::Dmact,
    }
    LostSoul "MT_SKULL" [SOLID | SHOOTABLE | FLOATS | NO_GRAVITY] {
        editor_number: 3006, health: 100, mass: 50, damage: 3, pain_chance: 256, speed: 8,
        radius: units(16), height: units(56), spawn: F::SkullStnd, see: F::SkullRun1,
        pain: F::SkullPain, missile: F::SkullAtk1, death: F::SkullDie1, attack_sound: S::Sklatk,
        pain_sound: S::Dmpain, death_sound: S::Firxpl, active_sound: S::Dmact,
    }
    Spiderdemon "MT_SPIDER" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 7, health: 3000, mass: 1000, pain_chance: 40, speed: 12, radius: units(128),
        height: units(100), spawn: F::SpidStnd, see: F::SpidRun1, pain: F::SpidPain,
        missile: F::SpidAtk1, death: F::SpidDie1, see_sound: S::Spisit, attack_sound: S::Shotgn,
        pain_sound: S::Dmpain, death_sound: S::Spidth, active_sound: S::Dmact,
    }
    Arachnotron "MT_BABY" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 68, health: 500, mass: 600, pain_chance: 128, speed: 12, radius: units(64),
        height: units(64), spawn: F::BspiStnd, see: F::BspiSight, pain: F::BspiPain,
        missile: F::BspiAtk1, death: F::BspiDie1, raise: F::BspiRaise1, see_sound: S::Bspsit,
        pain_sound: S::Dmpain, death_sound: S::Bspdth, active_sound: S::Bspact,
    }
    Cyberdemon "MT_CYBORG" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 16, health: 4000, mass: 1000, pain_chance: 20, speed: 16, radius: units(40),
        height: units(110), spawn: F::CyberStnd, see: F::CyberRun1, pain: F::CyberPain,
        missile: F::CyberAtk1, death: F::CyberDie1, see_sound: S::Cybsit, pain_sound: S::Dmpain,
        death_sound: S::Cybdth, active_sound: S::Dmact,
    }
    PainElemental "MT_PAIN" [SOLID | SHOOTABLE | FLOATS | NO_GRAVITY | COUNTS_AS_KILL] {
        editor_number: 71, health: 400, mass: 400, pain_chance: 128, speed: 8, radius: units(31),
        height: units(56), spawn: F::PainStnd, see: F::PainRun1, pain: F::PainPain,
        missile: F::PainAtk1, death: F::PainDie1, raise: F::PainRaise1, see_sound: S::Pesit,
        pain_sound: S::Pepain, death_sound: S::Pedth, active_sound: S::Dmact,
    }
    Guard "MT_WOLFSS" [SOLID | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 84, health: 50, pain_chance: 170, speed: 8, height: units(56),
        spawn: F::SswvStnd, see: F::SswvRun1, pain: F::SswvPain, missile: F::SswvAtk1,
        death: F::SswvDie1, gib: F::SswvXdie1, raise: F::SswvRaise1, see_sound: S::Sssit,
        pain_sound: S::Popain, death_sound: S::Ssdth, active_sound: S::Posact,
    }
    Keen "MT_KEEN" [SOLID | HANGS | NO_GRAVITY | SHOOTABLE | COUNTS_AS_KILL] {
        editor_number: 72, health: 100, mass: 10000000, pain_chance: 256, radius: units(16),
        height: units(72), spawn: F::Keenstnd, pain: F::Keenpain, death: F::Commkeen,
        pain_sound: S::Keenpn, death_sound: S::Keendt,
    }
    BossBrain "MT_BOSSBRAIN" [SOLID | SHOOTABLE] {
        editor_number: 88, health: 250, mass: 10000000, pain_chance: 255, radius: units(16),
        spawn: F::Brain, pain: F::BrainPain, death: F::BrainDie1, pain_sound: S::Bospn,
        death_sound: S::Bosdth,
    }
    BossEye "MT_BOSSSPIT" [UNTOUCHABLE | UNSEEN] {
        editor_number: 89, height: units(32), spawn: F::Braineye, see: F::Braineyesee,
    }
    BossTarget "MT_BOSSTARGET" [UNTOUCHABLE | UNSEEN] { editor_number: 87, height: units(32) }
    SpawnCube "MT_SPAWNSHOT" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY | NO_CLIP] {
        damage: 3, speed: units(10).to_bits(), radius: units(6), height: units(32),
        spawn: F::Spawn1, see_sound: S::Bospit, death_sound: S::Firxpl,
    }
    SpawnFire "MT_SPAWNFIRE" [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Spawnfire1 }
    Barrel "MT_BARREL" [SOLID | SHOOTABLE | NO_BLOOD] {
        editor_number: 2035, health: 20, radius: units(10), height: units(42), spawn: F::Bar1,
        death: F::Bexp, death_sound: S::Barexp,
    }
    ImpShot "MT_TROOPSHOT" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 3, speed: units(10).to_bits(), radius: units(6), height: units(8),
        spawn: F::Tball1, death: F::Tballx1, see_sound: S::Firsht, death_sound: S::Firxpl,
    }
    CacodemonShot "MT_HEADSHOT" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 5, speed: units(10).to_bits(), radius: units(6), height: units(8),
        spawn: F::Rball1, death: F::Rballx1, see_sound: S::Firsht, death_sound: S::Firxpl,
    }
    Rocket "MT_ROCKET" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 20, speed: units(20).to_bits(), radius: units(11), height: units(8),
        spawn: F::Rocket, death: F::Explode1, see_sound: S::Rlaunc, death_sound: S::Barexp,
    }
    Plasma "MT_PLASMA" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 5, speed: units(25).to_bits(), radius: units(13), height: units(8),
        spawn: F::Plasball, death: F::Plasexp, see_sound: S::Plasma, death_sound: S::Firxpl,
    }
    BfgShot "MT_BFG" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 100, speed: units(25).to_bits(), radius: units(13), height: units(8),
        spawn: F::Bfgshot, death: F::Bfgland, death_sound: S::Rxplod,
    }
    ArachnotronShot "MT_ARACHPLAZ" [UNTOUCHABLE | MISSILE | DROPS_OFF | NO_GRAVITY] {
        damage: 5, speed: units(25).to_bits(), radius: units(13), height: units(8),
        spawn: F::ArachPlaz, death: F::ArachPlex, see_sound: S::Plasma, death_sound: S::Firxpl,
    }
    Puff "MT_PUFF" [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Puff1 }
    Blood "MT_BLOOD" [UNTOUCHABLE] { spawn: F::Blood1 }
    TeleportFog "MT_TFOG" [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Tfog }
    ItemFog "MT_IFOG" [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Ifog }
    TeleportLanding "MT_TELEPORTMAN" [UNTOUCHABLE | UNSEEN] { editor_number: 14 }
    BfgFlash "MT_EXTRABFG" [UNTOUCHABLE | NO_GRAVITY] { spawn: F::Bfgexp }
    GreenArmor "MT_MISC0" [ITEM] { editor_number: 2018, spawn: F::Arm1 }
    BlueArmor "MT_MISC1" [ITEM] { editor_number: 2019, spawn: F::Arm2 }
    HealthBonus "MT_MISC2" [ITEM | COUNTS_AS_ITEM] { editor_number: 2014, spawn: F::Bon1 }
    ArmorBonus "MT_MISC3" [ITEM | COUNTS_AS_ITEM] { editor_number: 2015, spawn: F::Bon2 }
    BlueCard "MT_MISC4" [ITEM | NOT_IN_DEATHMATCH] { editor_number: 5, spawn: F::Bkey }
    RedCard "MT_MISC5" [ITEM | NOT_IN_DEATHMATCH] { editor_number: 13, spawn: F::Rkey }
    YellowCard "MT_MISC6" [ITEM | NOT_IN_DEATHMATCH] { editor_number: 6, spawn: F::Ykey }
    YellowSkull "MT_MISC7" [ITEM | NOT_IN_DEATHMATCH] { editor_number: 39, spawn: F::Yskull }
    RedSkull "MT_MISC8" [ITEM | NOT_IN_DEATHMATCH] { editor_number: 38, spawn: F::Rskull }
    BlueSkull "MT_MISC9" [ITEM | NOT_IN_DEATHMATCH] { editor_number: 40, spawn: F::Bskull }
    Stimpack "MT_MISC10" [ITEM] { editor_number: 2011, spawn: F::Stim }
    Medikit "MT_MISC11" [ITEM] { editor_number: 2012, spawn: F::Medi }
    Soulsphere "MT_MISC12" [ITEM | COUNTS_AS_ITEM] { editor_number: 2013, spawn: F::Soul }
    Invulnerability "MT_INV" [ITEM | COUNTS_AS_ITEM] { editor_number: 2022, spawn: F::Pinv }
    Berserk "MT_MISC13" [ITEM | COUNTS_AS_ITEM] { editor_number: 2023, spawn: F::Pstr }
    Invisibility "MT_INS" [ITEM | COUNTS_AS_ITEM] { editor_number: 2024, spawn: F::Pins }
    RadiationSuit "MT_MISC14" [ITEM] { editor_number: 2025, spawn: F::Suit }
    AreaMap "MT_MISC15" [ITEM | COUNTS_AS_ITEM] { editor_number: 2026, spawn: F::Pmap }
    LightVisor "MT_MISC16" [ITEM | COUNTS_AS_ITEM] { editor_number: 2045, spawn: F::Pvis }
    Megasphere "MT_MEGA" [ITEM | COUNTS_AS_ITEM] { editor_number: 83, spawn: F::Mega }
    Clip "MT_CLIP" [ITEM] { editor_number: 2007, spawn: F::Clip }
    BulletBox "MT_MISC17" [ITEM] { editor_number: 2048, spawn: F::Ammo }
    RocketAmmo "MT_MISC18" [ITEM] { editor_number: 2010, spawn: F::Rock }
    RocketBox "MT_MISC19" [ITEM] { editor_number: 2046, spawn: F::Brok }
    Cell "MT_MISC20" [ITEM] { editor_number: 2047, spawn: F::Cell }
    CellPack "MT_MISC21" [ITEM] { editor_number: 17, spawn: F::Celp }
    Shells "MT_MISC22" [ITEM] { editor_number: 2008, spawn: F::Shel }
    ShellBox "MT_MISC23" [ITEM] { editor_number: 2049, spawn: F::Sbox }
    Backpack "MT_MISC24" [ITEM] { editor_number: 8, spawn: F::Bpak }
    Bfg "MT_MISC25" [ITEM] { editor_number: 2006, spawn: F::Bfug }
    Chaingun "MT_CHAINGUN" [ITEM] { editor_number: 2002, spawn: F::Mgun }
    Chainsaw "MT_MISC26" [ITEM] { editor_number: 2005, spawn: F::Csaw }
    RocketLauncher "MT_MISC27" [ITEM] { editor_number: 2003, spawn: F::Laun }
    PlasmaRifle "MT_MISC28" [ITEM] { editor_number: 2004, spawn: F::Plas }
    Shotgun "MT_SHOTGUN" [ITEM] { editor_number: 2001, spawn: F::Shot }
    SuperShotgun "MT_SUPERSHOTGUN" [ITEM] { editor_number: 82, spawn: F::Shot2 }
    TallTechLamp "MT_MISC29" [SOLID] { editor_number: 85, radius: units(16), spawn: F::Techlamp }
    ShortTechLamp "MT_MISC30" [SOLID] { editor_number: 86, radius: units(16), spawn: F::Tech2lamp }
    FloorLamp "MT_MISC31" [SOLID] { editor_number: 2028, radius: units(16), spawn: F::Colu }
    TallGreenPillar "MT_MISC32" [SOLID] {
        editor_number: 30, radius: units(16), spawn: F::Tallgrncol,
    }
    ShortGreenPillar "MT_MISC33" [SOLID] {
        editor_number: 31, radius: units(16), spawn: F::Shrtgrncol,
    }
    TallRedPillar "MT_MISC34" [SOLID] { editor_number: 32, radius: units(16), spawn: F::Tallredcol }
    ShortRedPillar "MT_MISC35" [SOLID] {
        editor_number: 33, radius: units(16), spawn: F::Shrtredcol,
    }
    SkullPillar "MT_MISC36" [SOLID] { editor_number: 37, radius: units(16), spawn: F::Skullcol }
    HeartPillar "MT_MISC37" [SOLID] { editor_number: 36, radius: units(16), spawn: F::Heartcol }
    EvilEye "MT_MISC38" [SOLID] { editor_number: 41, radius: units(16), spawn: F::Evileye }
    FloatingSkulls "MT_MISC39" [SOLID] {
        editor_number: 42, radius: units(16), spawn: F::Floatskull,
    }
    BurntTree "MT_MISC40" [SOLID] { editor_number: 43, radius: units(16), spawn: F::Torchtree }
    TallBlueTorch "MT_MISC41" [SOLID] { editor_number: 44, radius: units(16), spawn: F::Bluetorch }
    TallGreenTorch "MT_MISC42" [SOLID] {
        editor_number: 45, radius: units(16), spawn: F::Greentorch,
    }
    TallRedTorch "MT_MISC43" [SOLID] { editor_number: 46, radius: units(16), spawn: F::Redtorch }
    ShortBlueTorch "MT_MISC44" [SOLID] {
        editor_number: 55, radius: units(16), spawn: F::Btorchshrt,
    }
    ShortGreenTorch "MT_MISC45" [SOLID] {
        editor_number: 56, radius: units(16), spawn: F::Gtorchshrt,
    }
    ShortRedTorch "MT_MISC46" [SOLID] { editor_number: 57, radius: units(16), spawn: F::Rtorchshrt }
    Stalagmite "MT_MISC47" [SOLID] { editor_number: 47, radius: units(16), spawn: F::Stalagtite }
    TechPillar "MT_MISC48" [SOLID] { editor_number: 48, radius: units(16), spawn: F::Techpillar }
    Candle "MT_MISC49" [] { editor_number: 34, spawn: F::Candlestik }
    Candelabra "MT_MISC50" [SOLID] { editor_number: 35, radius: units(16), spawn: F::Candelabra }
    SolidHangingTwitcher "MT_MISC51" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 49, radius: units(16), height: units(68), spawn: F::Bloodytwitch,
    }
    SolidHangingBody "MT_MISC52" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 50, radius: units(16), height: units(84), spawn: F::Meat2,
    }
    SolidHangingOneLegged "MT_MISC53" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 51, radius: units(16), height: units(84), spawn: F::Meat3,
    }
    SolidHangingLegs "MT_MISC54" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 52, radius: units(16), height: units(68), spawn: F::Meat4,
    }
    SolidHangingLeg "MT_MISC55" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 53, radius: units(16), height: units(52), spawn: F::Meat5,
    }
    HangingBody "MT_MISC56" [HANGS | NO_GRAVITY] {
        editor_number: 59, height: units(84), spawn: F::Meat2,
    }
    HangingLegs "MT_MISC57" [HANGS | NO_GRAVITY] {
        editor_number: 60, height: units(68), spawn: F::Meat4,
    }
    HangingOneLegged "MT_MISC58" [HANGS | NO_GRAVITY] {
        editor_number: 61, height: units(52), spawn: F::Meat3,
    }
    HangingLeg "MT_MISC59" [HANGS | NO_GRAVITY] {
        editor_number: 62, height: units(52), spawn: F::Meat5,
    }
    HangingTwitcher "MT_MISC60" [HANGS | NO_GRAVITY] {
        editor_number: 63, height: units(68), spawn: F::Bloodytwitch,
    }
    DeadCacodemon "MT_MISC61" [] { editor_number: 22, spawn: F::HeadDie6 }
    DeadPlayer "MT_MISC62" [] { editor_number: 15, spawn: F::PlayDie7 }
    DeadZombieman "MT_MISC63" [] { editor_number: 18, spawn: F::PossDie5 }
    DeadDemon "MT_MISC64" [] { editor_number: 21, spawn: F::SargDie6 }
    DeadLostSoul "MT_MISC65" [] { editor_number: 23, spawn: F::SkullDie6 }
    DeadImp "MT_MISC66" [] { editor_number: 20, spawn: F::TrooDie5 }
    DeadShotgunGuy "MT_MISC67" [] { editor_number: 19, spawn: F::SposDie5 }
    BloodyMess "MT_MISC68" [] { editor_number: 10, spawn: F::PlayXdie9 }
    BloodyMess2 "MT_MISC69" [] { editor_number: 12, spawn: F::PlayXdie9 }
    SkullStack "MT_MISC70" [SOLID] { editor_number: 28, radius: units(16), spawn: F::Headsonstick }
    Gibs "MT_MISC71" [] { editor_number: 24, spawn: F::Gibs }
    SkullOnPole "MT_MISC72" [SOLID] { editor_number: 27, radius: units(16), spawn: F::Headonastick }
    SkullsAndCandles "MT_MISC73" [SOLID] {
        editor_number: 29, radius: units(16), spawn: F::Headcandles,
    }
    ImpaledBody "MT_MISC74" [SOLID] { editor_number: 25, radius: units(16), spawn: F::Deadstick }
    ImpaledTwitcher "MT_MISC75" [SOLID] {
        editor_number: 26, radius: units(16), spawn: F::Livestick,
    }
    BigTree "MT_MISC76" [SOLID] { editor_number: 54, radius: units(32), spawn: F::Bigtree }
    BurningBarrel "MT_MISC77" [SOLID] { editor_number: 70, radius: units(16), spawn: F::Bbar1 }
    HangingGutted "MT_MISC78" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 73, radius: units(16), height: units(88), spawn: F::Hangnoguts,
    }
    HangingBrainless "MT_MISC79" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 74, radius: units(16), height: units(88), spawn: F::Hangbnobrain,
    }
    HangingTorsoDown "MT_MISC80" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 75, radius: units(16), height: units(64), spawn: F::Hangtlookdn,
    }
    HangingTorsoOpen "MT_MISC81" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 76, radius: units(16), height: units(64), spawn: F::Hangtskull,
    }
    HangingTorsoUp "MT_MISC82" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 77, radius: units(16), height: units(64), spawn: F::Hangtlookup,
    }
    HangingTorsoBrainless "MT_MISC83" [SOLID | HANGS | NO_GRAVITY] {
        editor_number: 78, radius: units(16), height: units(64), spawn: F::Hangtnobrain,
    }
    LargeBloodPool "MT_MISC84" [UNTOUCHABLE] { editor_number: 79, spawn: F::Colongibs }
    SmallBloodPool "MT_MISC85" [UNTOUCHABLE] { editor_number: 80, spawn: F::Smallpool }
    BrainPool "MT_MISC86" [UNTOUCHABLE] { editor_number: 81, spawn: F::Brainstem }
}
