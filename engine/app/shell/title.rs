//! The scene for when nobody plays: the title, the credits and the IWAD's demos in turn.

use std::time::Duration;

use anyhow::Result;
use ticlock_audio::title_song;
use ticlock_demos::{Playback, Recording};
use ticlock_render::Canvas;
use ticlock_ui::{Attraction, Request, TitleScreen};
use ticlock_wad_tools::Name;

use super::{Desk, Flow, Replay, Scene};
use crate::window::WindowEvent;

pub struct Title {
    screen: TitleScreen,
    showing: Showing,
}

enum Showing {
    Page { until: Duration },
    Demo(Box<Replay>),
}

impl Title {
    pub fn new(desk: &mut Desk) -> Result<Self> {
        Ok(Self {
            screen: TitleScreen::new(&desk.files.content)?,
            showing: Showing::Page { until: Duration::ZERO },
        })
    }

    fn advance(&mut self, desk: &Desk) {
        self.showing = match self.screen.advance() {
            Attraction::Page { lasts, with_song } => {
                if with_song {
                    desk.speaker.mixer().play_music_once(title_song(&desk.files.content));
                }
                Showing::Page { until: desk.now() + lasts }
            }
            // A demo that cannot be played is skipped, as PWADs often leave the IWAD's behind.
            Attraction::Demo(lump) => match start_demo(desk, lump) {
                Ok(replay) => Showing::Demo(Box::new(replay)),
                Err(_) => Showing::Page { until: Duration::ZERO },
            },
        };
    }
}

fn start_demo(desk: &Desk, lump: Name) -> Result<Replay> {
    let content = &desk.files.content;
    let recording = Recording::parse(&content.wads().read(lump)?)?;
    Replay::new(desk, Playback::new(recording, content.clone(), Some(desk.files.version))?)
}

impl Scene for Title {
    fn input(&mut self, desk: &mut Desk, event: WindowEvent) -> Option<Request> {
        let WindowEvent::Press(input) = event else { return None };
        let mut controls = desk.controls();
        let request = controls.press(input);
        controls.clear();
        let works_here = |request: &Request| {
            matches!(request, Request::Fullscreen | Request::Screenshot | Request::QuickLoad)
        };
        request.filter(works_here).or(Some(Request::Menu))
    }

    fn update(&mut self, desk: &mut Desk) -> Result<Flow> {
        let goes_on = match &mut self.showing {
            Showing::Page { until } => desk.now() < *until,
            Showing::Demo(replay) => matches!(replay.update(desk), Ok(Flow::Stay)),
        };
        if !goes_on {
            self.advance(desk);
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, desk: &mut Desk, canvas: &mut Canvas) {
        match &mut self.showing {
            Showing::Page { .. } => self.screen.draw(canvas, desk.now()),
            Showing::Demo(replay) => replay.draw(desk, canvas),
        }
    }

    fn say(&mut self, text: String) {
        match &mut self.showing {
            Showing::Page { .. } => note!("{text}"),
            Showing::Demo(replay) => replay.say(text),
        }
    }
}
