//! The names by which `UMAPINFO` knows the kinds of thing, which are ZDoom's.

use crate::tables::{KindId, Tables};

/// In the order of the thing table.
const NAMES: &str = "\
    DoomPlayer ZombieMan ShotgunGuy Archvile ArchvileFire Revenant RevenantTracer \
    RevenantTracerSmoke Fatso FatShot ChaingunGuy DoomImp Demon Spectre Cacodemon BaronOfHell \
    BaronBall HellKnight LostSoul SpiderMastermind Arachnotron Cyberdemon PainElemental \
    WolfensteinSS CommanderKeen BossBrain BossEye BossTarget SpawnShot SpawnFire ExplosiveBarrel \
    DoomImpBall CacodemonBall Rocket PlasmaBall BFGBall ArachnotronPlasma BulletPuff Blood \
    TeleportFog ItemFog TeleportDest BFGExtra GreenArmor BlueArmor HealthBonus ArmorBonus \
    BlueCard RedCard YellowCard YellowSkull RedSkull BlueSkull Stimpack Medikit Soulsphere \
    InvulnerabilitySphere Berserk BlurSphere RadSuit Allmap Infrared Megasphere Clip ClipBox \
    RocketAmmo RocketBox Cell CellPack Shell ShellBox Backpack BFG9000 Chaingun Chainsaw \
    RocketLauncher PlasmaRifle Shotgun SuperShotgun TechLamp TechLamp2 Column TallGreenColumn \
    ShortGreenColumn TallRedColumn ShortRedColumn SkullColumn HeartColumn EvilEye FloatingSkull \
    TorchTree BlueTorch GreenTorch RedTorch ShortBlueTorch ShortGreenTorch ShortRedTorch \
    Stalagtite TechPillar CandleStick Candelabra BloodyTwitch Meat2 Meat3 Meat4 Meat5 \
    NonsolidMeat2 NonsolidMeat4 NonsolidMeat3 NonsolidMeat5 NonsolidTwitch DeadCacodemon \
    DeadMarine DeadZombieMan DeadDemon DeadLostSoul DeadDoomImp DeadShotgunGuy GibbedMarine \
    GibbedMarineExtra HeadsOnAStick Gibs HeadOnAStick HeadCandles DeadStick LiveStick BigTree \
    BurningBarrel HangNoGuts HangBNoBrain HangTLookingDown HangTSkull HangTLookingUp \
    HangTNoBrain ColonGibs SmallBloodPool BrainStem PointPusher PointPuller MBFHelperDog \
    PlasmaBall1 PlasmaBall2 EvilSceptre UnholyBible MusicChanger";

/// Later rows are called `Deh_Actor_145` and so on.
pub(super) fn named(name: &str) -> Option<KindId> {
    let name = name.to_ascii_lowercase();
    let row = match name.strip_prefix("deh_actor_") {
        Some(number) => number.parse().ok().filter(|&row| row < Tables::MAX_KINDS),
        None => NAMES.split(' ').position(|known| known.eq_ignore_ascii_case(&name)),
    };
    row.map(KindId::new)
}
