//! From records back to a game that can be drawn. It is built afresh for every picture.

use ticlock_sim::tables::ThingFlags;
use ticlock_sim::{Game, GameError, Seat, Thing, ThingId};

use crate::techniques::snapshot::{Entity, Key, Record, World, distance};

/// When a picture is.
pub struct Clocks {
    /// The tic of the newest snapshot.
    pub server_tic: u32,
    /// How many of the client's commands show in it. This becomes the screen's tic.
    pub obeyed: u32,
}

/// The level and the players come from `known`, and the other things from `things`.
pub fn build(
    screen: &mut Game,
    seat: Seat,
    known: &World,
    things: &[(ThingId, Entity)],
    clocks: Clocks,
) -> Result<(), GameError> {
    let Some(Record::LevelInfo(level_info)) = known.get(&Key::LevelInfo) else { return Ok(()) };
    let mut editor = screen.edit();
    editor.clear(level_info.map)?;
    editor.set_clocks(clocks.obeyed, clocks.server_tic.wrapping_sub(level_info.started));
    editor.set_phase(level_info.phase.clone(), level_info.paused);
    editor.set_switches(&level_info.switches);
    for (id, entity) in things {
        let thing = flesh_out(entity, screen);
        screen.edit().put(*id, thing);
    }
    known.iter().for_each(|(key, record)| install(screen, seat, *key, record));
    Ok(())
}

fn install(screen: &mut Game, own_seat: Seat, key: Key, record: &Record) {
    match (key, record) {
        (_, Record::Own(own)) => {
            let (player, body) = **own;
            screen.edit().set_player(own_seat, player);
            if let Some((id, body)) = player.body.zip(body) {
                screen.edit().put(id, body);
            }
        }
        (Key::Rival(seat), &Record::Rival { present, life, body, health, score }) => {
            let level = &screen.state().level;
            let is_shown =
                |&id: &ThingId| level.thing(id).is_some_and(|it| it.player == Some(seat));
            let mut rival = screen.state().players[seat];
            (rival.present, rival.life, rival.body) = (present, life, body.filter(is_shown));
            (rival.health, rival.score) = (health, score);
            screen.edit().set_player(seat, rival);
        }
        (Key::Sector(id), &Record::Sector { floor, ceiling, light, flat }) => {
            if let Some(sector) = screen.edit().sector(id) {
                (sector.floor, sector.ceiling) = (floor, ceiling);
                (sector.light, sector.floor_flat) = (light, flat);
            }
        }
        _ => {}
    }
}

/// Adds the ghosts of what is in `truth`, but for any so near that it would fill the view.
pub fn haunt(mut screen: Game, seat: Seat, truth: &Game) -> Game {
    const TOO_NEAR: f64 = 48.0;
    let eyes = screen.state().body(seat).map(|body| body.position).unwrap_or_default();
    for (_, thing) in truth.state().level.things() {
        if thing.is(ThingFlags::SHOOTABLE) && distance(thing.position, eyes) > TOO_NEAR {
            let entity = Entity { flags: ThingFlags::SHADOW, player: None, ..Entity::of(thing) };
            let ghost = flesh_out(&entity, &screen);
            screen.edit().add(ghost);
        }
    }
    screen
}

/// What an entity leaves out is taken from the tables.
pub fn flesh_out(entity: &Entity, screen: &Game) -> Thing {
    let mut thing = screen.blank_thing(entity.kind);
    (thing.born, thing.flags, thing.frame) = (entity.born, entity.flags, entity.frame);
    (thing.position, thing.z, thing.angle) = (entity.position, entity.z, entity.angle);
    (thing.state, thing.player) = (entity.frame.into(), entity.player);
    thing
}
