//! A version and its options, resolved into named behaviours. The rules ask for these, not for a
//! version. The exceptions are par times, Chex Quest's last level and `Thing::is_friend_in`.

use crate::GameVersion::{self, *};
use crate::{CompFlags, Options, Settings};

macro_rules! behaviours {
    (
        given $version:ident, $options:ident, $old:ident, [$($since:ident = $first:ident),*];
        $($(#[$doc:meta])* $name:ident = $value:expr;)*
    ) => {
        /// How a game behaves, wherever versions differ.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[doc(alias("compatibility_level", "demo_compatibility", "mbf_features"))]
        pub(crate) struct Compat {
            $($(#[$doc])* pub $name: bool,)*
            /// How many dogs a lone player has.
            pub dogs: u8,
            /// How far friends keep from each other, in map units.
            pub friend_distance: u16,
        }

        impl Compat {
            fn new($version: GameVersion, $options: Options) -> Self {
                $(let $since = $version >= $first;)*
                let $old = |flag| $options.comp.contains(flag);
                Self {
                    $($name: $value,)*
                    dogs: $options.dogs,
                    friend_distance: $options.friend_distance,
                }
            }
        }
    };
}

impl Compat {
    pub fn of(settings: &Settings) -> Self {
        Self::new(settings.version, settings.options_in_force())
    }

    pub fn usual_for(version: GameVersion) -> Self {
        Self::new(version, Options::usual_for(version))
    }
}

behaviours! {
    given version, options, old, [boom = Boom, mbf = Mbf, prboom = PrBoom, mbf21 = Mbf21];

    // Doom's own releases.

    /// Any boss ends map 8 of the first three episodes.
    old_boss_rules = if boom { old(CompFlags::BOSS_666) } else { version < Ultimate };
    /// A diving lost soul bounces before its fall is stopped.
    souls_bounce_off_floors = version >= Ultimate && !(prboom && old(CompFlags::SOUL));
    /// It bounces after that, to no purpose.
    souls_bounce_too_late = version < Ultimate;
    /// A teleported thing is not set on the floor.
    teleports_keep_height = version == Final;
    /// The dead leave their weapons.
    monsters_drop_items = version != Chex;
    /// Doom II's sky changes with the level.
    sky_follows_level = version >= Final2;

    // Boom.

    /// Fixed-size lists overflow as in the DOS program.
    overruns = !boom;
    /// Random numbers come from seeded generators.
    generators = boom;
    /// Homing missiles and insured generators count tics from the level's start.
    clock_restarts = boom && !mbf;
    /// Patches are read as Boom's heirs read them, into tables that grow.
    extended_tables = boom;
    /// Maps have Boom's lines, sectors, flags and things, and UMAPINFO is obeyed.
    extended_maps = boom;
    /// A monster keeps its last enemy, and looks for that when it sees no player.
    keeps_last_enemy = boom;
    /// Sight heeds false floors and Boom's other changes, which Doom's need not ask about.
    later_sight = boom;
    /// A move can take a thing over a ledge.
    later_ledges = boom;
    /// Each sector knows the things that touch it.
    touch_lists = boom;
    /// Listing a thing's sectors makes it the mover of any check under way.
    linking_takes_probe = boom && !prboom;
    /// A sector's floor and ceiling can move at once.
    separate_movers = boom;
    /// A single-use line is spent only once something comes of it.
    lines_wait_to_work = boom;
    /// Stairs and lifts have no junk in their fields.
    movers_are_initialised = boom;
    /// A solid thing stops only other solid things.
    only_solids_collide = boom;
    /// A wall under a sky stops what hits it, and does not swallow it.
    sky_walls_stop_shots = boom;
    /// A slide's angle is nudged so that rounding cannot reverse it.
    slides_are_nudged = boom;
    /// A voodoo doll's steps, falls and teleports do not move its player's eyes.
    dolls_leave_view_alone = boom;
    /// A voodoo doll that stops does not stop its player's legs.
    dolls_leave_legs_alone = boom && !mbf;
    /// Off the ground, the eyes are at their usual height.
    airborne_view_is_level = boom;
    /// Ice and mud mark players once a tic, and only players.
    friction_by_thinker = boom && !mbf;
    /// Commands name a weapon exactly, and change it when it runs dry.
    commands_choose_weapons = boom;
    /// Megaspheres and armour bonuses give the patched classes of armour.
    pickups_follow_classes = boom;
    /// An animation that loops in no time stops, and play goes on.
    frame_loops_stop = boom;
    /// A monster with no missile marks itself as hit when it strikes.
    biters_remember = boom;
    /// A mancubus with no target does not fire.
    idle_mancubi_hold_fire = boom;
    /// A monster tries four players at a look, and then its last enemy.
    looks_at_every_player = boom && !mbf && options.monsters_remember;
    /// The final boss's targets are found as the level starts.
    boss_targets_are_fixed = boom;
    /// Starts do not outlast their level, and respawn fog is always ahead of them.
    starts_are_checked = boom;
    /// In co-op, a kill by no player still goes to one.
    coop_credits_every_kill = boom;
    /// One press shows all of a page of story, and a second turns it.
    text_can_be_hurried = boom;
    /// Lines outside the box around a line of sight are passed over.
    sight_checks_boxes = boom;

    // MBF.

    /// Things can be friends, bouncers or touchy, and monsters choose among targets.
    mbf_things = mbf;
    /// MBF's code pointers work.
    mbf_actions = mbf;
    /// A map thing's reserved flag clears its new ones.
    mbf_maps = mbf;
    /// Ice and mud are felt by whatever stands on them.
    friction_on_demand = mbf;
    /// Point pushers move all that lives, by the inverse square of distance.
    pushers_move_monsters = mbf;
    /// Bobbing follows a player's own effort, and not their speed.
    bobs_by_effort = mbf;
    /// A player who is stuck in a wall may move out of it.
    players_get_unstuck = mbf;
    /// A voodoo doll comes to rest even while its player walks.
    dolls_stop_alone = mbf;
    /// A door's lights follow it, and do not just switch at the ends.
    doors_fade_lights = mbf;
    /// A weapon starts to rise from two units further down.
    weapons_start_lower = mbf;
    /// A removed thing refers to no other.
    removal_forgets_targets = mbf;
    /// An arch-vile's flame starts at its victim.
    flames_start_in_place = mbf;
    /// Things in one subsector always see each other.
    sees_own_subsector = mbf;
    /// A co-op kill that nobody earned goes to a player at random.
    spare_kills_are_drawn = mbf;
    /// The tally counts the total time too, and 100 % of no secrets.
    tally_counts_more = mbf;
    /// A monster leaves its side's list as it dies.
    kills_update_class = matches!(version, Mbf | Mbf21);
    /// A door for three colours wants the yellow skull to be missing, unless the card is held.
    three_keys_bug = version == Mbf;
    /// The search for tagged stairs goes on only from a last step that has the tag.
    stairs_lose_their_place = version == Mbf && old(CompFlags::STAIRS);
    /// With the old ledges, not even momentum takes a monster over one.
    old_ledges_hold_all = version == Mbf;
    /// `A_Mushroom` reads its frame's two numbers.
    mushrooms_take_arguments = version == Mbf || mbf21;

    // PrBoom.

    /// Where a shot crosses a line is worked out in 64 bits.
    precise_traces = prboom;
    /// The test of a level line compares y with y.
    sight_compares_y = prboom;
    /// An empty super shotgun is lowered without being reloaded.
    reload_check_lowers = prboom;

    // MBF21.

    /// MBF21's code pointers work.
    mbf21_actions = mbf21;
    /// Maps have MBF21's lines, flags and deadly sectors, and crushers can be walked into action.
    mbf21_maps = mbf21;
    /// Weapons follow their ammunition per shot, their flags and the player's melee range.
    mbf21_weapons = mbf21;
    /// Lines are checked afresh after touching things.
    rechecks_lines = mbf21;
    /// A conveyor can carry a monster over a ledge.
    conveyors_clear_ledges = mbf21;

    // The comp flags.

    /// Any monster telefrags on MAP30; otherwise the final boss's spawn do, anywhere.
    telefrags_on_map30 = old(CompFlags::TELEFRAG);
    /// Monsters do not work themselves free of ledges.
    old_ledges = old(CompFlags::DROPOFF);
    /// Momentum cannot take a monster over a ledge.
    ledges_block = old(CompFlags::LEDGEBLOCK);
    /// A crushed corpse rises with no size.
    ghosts = old(CompFlags::VILE);
    /// Pain elementals stop at 21 lost souls.
    limits_souls = old(CompFlags::PAIN);
    /// Lost souls can be spat through walls.
    souls_pass_walls = old(CompFlags::SKULL);
    /// A rising lost soul bounces before it is stopped.
    souls_bounce_off_ceilings = !old(CompFlags::SOUL);
    /// A fast door sounds again when shut, and reopens with a slow one's sound.
    fast_doors_sound_twice = old(CompFlags::BLAZING);
    /// A door that is pushed lights the sectors with its line's tag.
    doors_switch_lights = !old(CompFlags::DOORLIGHT);
    /// Neighbouring sectors are searched with Doom's mistakes.
    old_neighbours = old(CompFlags::MODEL);
    /// Nothing gets past the god cheat.
    god_is_absolute = !old(CompFlags::GOD);
    /// Things topple off ledges.
    torque = !old(CompFlags::FALLOFF);
    /// Floors and ceilings pass through each other, and look for things in the blockmap.
    old_planes = old(CompFlags::FLOORS);
    /// Monsters keep a target that they cannot see.
    old_pursuit = old(CompFlags::PURSUIT);
    /// A monster that opens any door believes that its way is clear.
    monsters_stick_to_doors = old(CompFlags::DOORSTUCK);
    /// A monster stays on the lift that its target is on.
    monsters_stay_on_lifts = !old(CompFlags::STAYLIFT);
    /// A dead player can end a level.
    zombies_exit = old(CompFlags::ZOMBIE);
    /// The search for tagged stairs goes on from a flight's last step.
    old_stairs = old(CompFlags::STAIRS);
    /// A step that is passed over still adds its height.
    stairs_count_busy_steps = old(CompFlags::STAIRS) || version == Mbf;
    /// A line with tag 0 acts on every untagged sector.
    zero_tags_match = old(CompFlags::ZEROTAGS);
    /// Fast moves west and south are split, as those east and north are.
    halves_all_fast_moves = !old(CompFlags::MOVEBLOCK);
    /// A monster that no map placed respawns where it died.
    respawns_in_place = !old(CompFlags::RESPAWN);
    /// The dead grunt as they land, and an empty chaingun is heard.
    old_sounds = old(CompFlags::SOUND);
    /// A patch's `Max Health` applies only to bonuses.
    max_health_is_for_bonuses = old(CompFlags::MAXHEALTH);
    /// Fireballs, fog and spheres are translucent.
    translucency = !old(CompFlags::TRANSLUCENCY);
    /// What `A_Spawn` makes takes its maker's side.
    spawn_inherits_side = old(CompFlags::FRIENDLYSPAWN);
    /// A voodoo doll on a slow conveyor is not brought to rest.
    conveyors_keep_dolls_going = !old(CompFlags::VOODOOSCROLLER);
    /// Line flag 0x800 clears all flags but Doom's.
    reserved_line_flag = mbf21 && old(CompFlags::RESERVEDLINEFLAG);

    // The other options.

    /// A monster goes back to its last enemy.
    monsters_remember = options.monsters_remember;
    /// Ice and mud work.
    friction = options.variable_friction;
    /// Wind, currents and point pushers work.
    pushers = options.allow_pushers;
    /// Firing pushes a player back.
    recoil = options.weapon_recoil;
    /// The view and the weapon bob.
    bobbing = options.player_bobbing;
    /// Monsters on one side fight when they hurt each other.
    infighting = options.monster_infighting;
    /// Monsters back away from enemies that fight at close range.
    monsters_back_off = options.monster_backing;
    /// Monsters keep out from under crushers.
    monsters_avoid_hazards = options.monster_avoid_hazards;
    /// Ice and mud affect monsters.
    monsters_feel_friction = options.monster_friction;
    /// Monsters come to the aid of their dying.
    monsters_help_friends = options.help_friends;
    /// Dogs jump off ledges.
    dogs_jump = options.dog_jumping;
    /// Monsters climb steep stairs.
    monsters_climb = options.monkeys;
}
