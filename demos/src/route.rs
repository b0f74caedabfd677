//! A map of where each player went and died, as SVG.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::{BySeat, EventKind, Game, Life, Phase, Seat, TICS_PER_SECOND};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::Plan;

use crate::clock;
use crate::ghost::Ghost;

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
    trails: BySeat<Trail>,
    deaths: Vec<Death>,
    /// How long the level took, if its exit was watched.
    time: Option<u32>,
}

/// One player's way through a level, in unbroken strokes.
#[derive(Clone, Debug, Default)]
struct Trail(Vec<Vec<Vec2>>);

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
            if let Some(panel) = self.panels.last_mut() {
                panel.time = Some(state.level.time);
            }
            return;
        }
        if self.panels.last().is_none_or(|panel| panel.map != state.level.map) {
            self.panels.push(Panel::new(game));
        }
        let Some(panel) = self.panels.last_mut() else { return };
        for (seat, _) in state.present_players().filter(|(_, player)| player.life == Life::Alive) {
            if let Some(body) = state.body(seat) {
                panel.trails[seat].visit(body.position);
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
        self.to_svg_with(names, &[])
    }

    /// The same, with other runs' routes through those levels under the players'.
    #[doc(hidden)]
    pub fn to_svg_with(&self, names: &BySeat<Option<String>>, ghosts: &[Ghost]) -> String {
        Plan::stacked(self.panels.iter().map(|panel| panel.draw(names, ghosts)))
    }
}

impl Panel {
    fn new(game: &Game) -> Self {
        let map = &game.geometry().map;
        Self {
            map: map.name,
            walls: Plan::of(map),
            trails: BySeat::default(),
            deaths: Vec::new(),
            time: None,
        }
    }

    fn draw(&self, names: &BySeat<Option<String>>, ghosts: &[Ghost]) -> Plan {
        let name = |seat: Seat| names[seat].clone().unwrap_or_else(|| format!("Player {seat}"));
        let mut plan = self.walls.clone();
        for (index, ghost) in ghosts.iter().enumerate() {
            self.draw_ghost(&mut plan, ghost, COLOURS[Ghost::colour(index)]);
        }
        for (seat, trail) in Seat::all().zip(&self.trails) {
            let label = match ghosts {
                [] => name(seat),
                _ => timed(&name(seat), self.time),
            };
            trail.draw(&mut plan, COLOURS[seat], &label);
        }
        for &Death { victim, place, tic } in &self.deaths {
            let seconds = tic / TICS_PER_SECOND;
            let label = format!("{} died at {}:{:02}", name(victim), seconds / 60, seconds % 60);
            plan.cross(place, COLOURS[victim], &label);
        }
        plan.legend("#999", "start, × death");
        plan
    }

    fn draw_ghost(&self, plan: &mut Plan, ghost: &Ghost, colour: &'static str) {
        let (poses, mut trail) = (ghost.poses(self.map), Trail::default());
        poses.iter().filter(|pose| pose.is_alive).for_each(|pose| trail.visit(pose.position));
        trail.draw(plan, colour, &timed(ghost.name(), ghost.splits().time_of(self.map)));
        for pair in poses.windows(2).filter(|pair| pair[0].is_alive && !pair[1].is_alive) {
            plan.cross(pair[1].position, colour, &format!("{} died", ghost.name()));
        }
    }
}

fn timed(name: &str, time: Option<u32>) -> String {
    time.map_or(name.to_owned(), |time| format!("{name} {}", clock(time)))
}

impl Trail {
    fn visit(&mut self, place: Vec2) {
        let last = self.0.last().and_then(|stroke| stroke.last());
        let step = last.map(|&last| (place - last).rough_length());
        // A step across a whole map overflows, and comes out negative.
        let is_under = |limit| step.is_some_and(|step| (Fixed::ZERO..limit).contains(&step));
        match self.0.last_mut() {
            _ if is_under(SHORTEST_STEP) => {}
            Some(stroke) if is_under(LONGEST_STEP) => stroke.push(place),
            _ => self.0.push(vec![place]),
        }
    }

    fn draw(&self, plan: &mut Plan, colour: &'static str, label: &str) {
        let Some(&start) = self.0.iter().flatten().next() else { return };
        for stroke in &self.0 {
            plan.path(stroke.iter().copied(), colour);
        }
        plan.dot(start, START_RADIUS, colour, "Start");
        plan.legend(colour, label);
    }
}
