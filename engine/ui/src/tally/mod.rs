//! The tally between levels. The simulation does its counting; this only draws it.

mod netgame;
mod single;
mod world_map;

use ticlock_render::Canvas;
use ticlock_sim::{Content, Intermission, Seat, Stage, Standings, TallyKind};
use ticlock_wad_tools::MapName;

use crate::painter::Painter;

const TITLE_TOP: i32 = 2;

pub(crate) struct Tally<'a> {
    pub canvas: &'a mut Canvas,
    pub painter: &'a Painter,
    pub counts: &'a Intermission,
    pub viewer: Option<Seat>,
    pub standings: &'a Standings,
    pub is_behind_menu: bool,
}

impl Tally<'_> {
    pub fn draw(&mut self) {
        let result = &self.counts.result;
        world_map::draw(self.canvas, self.painter, self.counts);
        if let Stage::NextLocation { .. } | Stage::Leaving { .. } = self.counts.stage {
            return self.draw_entering();
        }
        let (lump, name) = level_word(&self.painter.content, result.map);
        self.painter.word_centred(self.canvas, (&lump, &name), TITLE_TOP);
        let below = TITLE_TOP + self.painter.word_size((&lump, &name)).1 * 5 / 4;
        self.painter.word_centred(self.canvas, ("WIF", "Finished"), below);
        match self.counts.kind {
            TallyKind::Single(seat) => self.draw_single(seat),
            _ if self.is_behind_menu => {}
            _ => self.draw_netgame(),
        }
    }

    fn draw_entering(&mut self) {
        let result = &self.counts.result;
        // The ending follows Doom II's last level, whatever the simulation would load.
        let goes_on = match self.painter.content.map_info().entry(result.map) {
            Some(entry) if entry.ends_game() => false,
            entry => {
                result.map != MapName::Numbered(30) || entry.is_some_and(|it| it.next.is_some())
            }
        };
        let Some(next) = result.next.filter(|_| goes_on) else {
            return;
        };
        let (lump, name) = level_word(&self.painter.content, next);
        self.painter.word_centred(self.canvas, ("WIENTER", "Entering"), TITLE_TOP);
        let below = TITLE_TOP + self.painter.word_size((&lump, &name)).1 * 5 / 4;
        self.painter.word_centred(self.canvas, (&lump, &name), below);
    }
}

/// The lump that pictures a level's name, and the name to write without it.
fn level_word(content: &Content, map: MapName) -> (String, String) {
    let [picture, name] = ["levelpic", "levelname"].map(|key| content.map_info().text(map, key));
    if picture.or(name).is_some() {
        return (picture.unwrap_or_default().into(), name.map_or(map.to_string(), String::from));
    }
    let lump = match map {
        MapName::Episodic { episode, map } => {
            format!("WILV{}{}", episode.saturating_sub(1), map.saturating_sub(1))
        }
        MapName::Numbered(map) => format!("CWILV{:02}", map.saturating_sub(1)),
    };
    (lump, map.to_string())
}
