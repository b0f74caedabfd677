//! A map of where each player went and died, as SVG.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::{BySeat, EventKind, Game, Life, Phase, Seat, TICS_PER_SECOND};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::Plan;

const COLOURS: BySeat<&str> =
    ["#4cd964", "#a9a9c8", "#c8935a", "#ff4d4d", "#ffe14d", "#4d8dff", "#ff9a33", "#ff8ad8"];
const START_RADIUS: i32 = 20;
/// Anyone who moves further in a tic has teleported or respawned, and starts a new stroke.
const LONGEST_STEP: Fixed = Fixed::from_int(64);
/// Shorter moves would not show.
const SHORTEST_STEP: Fixed = Fixed::from_int(12);

/// The routes of the tics watched, with a panel for each level.
#[derive(Clone, Debug, Default)]
pub struct RouteMap {
    panels: Vec<Panel>,
}

#[derive(Clone, Debug)]
struct Panel {
    map: MapName,
    walls: Plan,
    strokes: BySeat<Vec<Vec<Vec2>>>,
    deaths: Vec<Death>,
}

#[derive(Clone, Copy, Debug)]
struct Death {
    victim: Seat,
    place: Vec2,
    tic: u32,
}

impl RouteMap {
    /// Takes in the tic that `game` has just run.
    pub fn watch(&mut self, game: &Game) {
        let state = game.state();
        if state.phase != Phase::Level {
            return;
        }
        if self.panels.last().is_none_or(|panel| panel.map != state.level.map) {
            self.panels.push(Panel::new(game));
        }
        let Some(panel) = self.panels.last_mut() else { return };
        for (seat, _) in state.present_players().filter(|(_, player)| player.life == Life::Alive) {
            if let Some(body) = state.body(seat) {
                panel.visit(seat, body.position);
            }
        }
        for event in game.events() {
            if let EventKind::Death { victim, .. } = event.kind
                && let Some(body) = state.body(victim)
            {
                panel.deaths.push(Death { victim, place: body.position, tic: event.tic });
            }
        }
    }

    /// Whether no tic of a level has been watched.
    pub fn is_empty(&self) -> bool {
        self.panels.is_empty()
    }

    /// The picture, with the players called by their `names` if they have any.
    pub fn to_svg(&self, names: &BySeat<Option<String>>) -> String {
        Plan::stacked(self.panels.iter().map(|panel| panel.draw(names)))
    }
}

impl Panel {
    fn new(game: &Game) -> Self {
        let map = &game.geometry().map;
        Self { map: map.name, walls: Plan::of(map), strokes: BySeat::default(), deaths: Vec::new() }
    }

    fn visit(&mut self, seat: Seat, place: Vec2) {
        let strokes = &mut self.strokes[seat];
        let last = strokes.last().and_then(|stroke| stroke.last());
        let step = last.map(|&last| (place - last).rough_length());
        // A step across a whole map overflows, and comes out negative.
        let is_under = |limit| step.is_some_and(|step| (Fixed::ZERO..limit).contains(&step));
        match strokes.last_mut() {
            _ if is_under(SHORTEST_STEP) => {}
            Some(stroke) if is_under(LONGEST_STEP) => stroke.push(place),
            _ => strokes.push(vec![place]),
        }
    }

    fn draw(&self, names: &BySeat<Option<String>>) -> Plan {
        let name = |seat: Seat| names[seat].clone().unwrap_or_else(|| format!("Player {seat}"));
        let mut plan = self.walls.clone();
        for (seat, strokes) in Seat::all().zip(&self.strokes) {
            let Some(&start) = strokes.iter().flatten().next() else { continue };
            for stroke in strokes {
                plan.path(stroke.iter().copied(), COLOURS[seat]);
            }
            plan.dot(start, START_RADIUS, COLOURS[seat], "Start");
            plan.legend(COLOURS[seat], &name(seat));
        }
        for &Death { victim, place, tic } in &self.deaths {
            let seconds = tic / TICS_PER_SECOND;
            let label = format!("{} died at {}:{:02}", name(victim), seconds / 60, seconds % 60);
            plan.cross(place, COLOURS[victim], &label);
        }
        plan.legend("#999", "start, × death");
        plan
    }
}
