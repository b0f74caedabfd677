//! Effects that are never sent: smoke and blood change nothing, so no two screens need agree.
//!
//! A client keeps those that its own predicted shots make. It sees none from anybody else's.

use ticlock_sim::Game;
use ticlock_sim::tables::{FrameId, ThingKind};

use super::snapshot::{Entity, Record, World};

/// Longer than any effect lasts, unless a patch has made it endless.
const LONGEST_LIFE: u32 = 70;

fn is_effect(kind: ThingKind) -> bool {
    matches!(kind, ThingKind::Puff | ThingKind::Blood)
}

pub fn leave_out(world: &mut World) {
    world.retain(|_, record| !matches!(record, Record::Thing(entity) if is_effect(entity.kind)));
}

/// A client's own effects, on the clock of its commands.
#[derive(Default)]
pub struct LocalEffects(Vec<Entity>);

impl LocalEffects {
    /// Takes the effects that the last tic of `predicted` made.
    pub fn gather(&mut self, predicted: &Game) {
        let tic = predicted.state().tic;
        let things = predicted.state().level.things().map(|(_, thing)| thing);
        let new = things.filter(|thing| is_effect(thing.kind) && thing.born + 1 == tic);
        self.0.extend(new.map(|thing| Entity::on_course(thing, tic)));
    }

    pub fn draw(&mut self, screen: &mut Game) {
        let tic = screen.state().tic;
        self.0.retain(|effect| {
            let now = effect.at(tic, screen.tables());
            let lives = now.frame != FrameId::Null && tic < effect.born + LONGEST_LIFE;
            if lives {
                let thing = crate::screen::flesh_out(&now, screen);
                screen.edit().add(thing);
            }
            lives
        });
    }
}
