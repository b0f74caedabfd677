//! The scene for when nobody plays: the title, the credits and the IWAD's demos in turn.

use std::time::Duration;

use anyhow::Result;
use ticlock_audio::title_song;
use ticlock_demos::{Playback, Recording};
use ticlock_render::Canvas;
use ticlock_ui::{Attraction, Request, TitleScreen};
use ticlock_wad_tools::Name;

use super::replay::Replay;
use crate::context::Context;
use crate::input::InputEvent;
use crate::scene::{Flow, Scene};

pub struct TitleScene {
    screen: TitleScreen,
    showing: Showing,
}

enum Showing {
    Page { until: Duration },
    Demo(Box<Replay>),
}

impl TitleScene {
    pub fn new(context: &mut Context) -> Result<Self> {
        Ok(Self {
            screen: TitleScreen::new(&context.files.content)?,
            showing: Showing::Page { until: Duration::ZERO },
        })
    }

    fn advance(&mut self, context: &Context) {
        self.showing = match self.screen.advance() {
            Attraction::Page { lasts, with_song } => {
                if with_song {
                    context.speaker.mixer().play_music_once(title_song(&context.files.content));
                }
                Showing::Page { until: context.now + lasts }
            }
            // A demo that cannot be played is skipped, as PWADs often leave the IWAD's behind.
            Attraction::Demo(lump) => match start_demo(context, lump) {
                Ok(replay) => Showing::Demo(Box::new(replay)),
                Err(_) => Showing::Page { until: Duration::ZERO },
            },
        };
    }
}

fn start_demo(context: &Context, lump: Name) -> Result<Replay> {
    let content = &context.files.content;
    let recording = Recording::parse(&content.wads().read(lump)?)?;
    Replay::new(context, Playback::new(recording, content.clone(), Some(context.files.version))?)
}

impl Scene for TitleScene {
    fn input(&mut self, context: &mut Context, event: InputEvent) -> Option<Request> {
        let InputEvent::Press(input) = event else { return None };
        let mut controls = context.controls();
        let request = controls.press(input);
        controls.clear();
        let works_here = |request: &Request| {
            matches!(request, Request::Fullscreen | Request::Screenshot | Request::QuickLoad)
        };
        request.filter(works_here).or(Some(Request::Menu))
    }

    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        let goes_on = match &mut self.showing {
            Showing::Page { until } => context.now < *until,
            Showing::Demo(replay) => matches!(replay.update(context), Ok(Flow::Stay)),
        };
        if !goes_on {
            self.advance(context);
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        match &mut self.showing {
            Showing::Page { .. } => self.screen.draw(canvas, context.now),
            Showing::Demo(replay) => replay.draw(context, canvas),
        }
    }

    fn say(&mut self, context: &mut Context, text: String) {
        match &mut self.showing {
            Showing::Page { .. } => context.note(text),
            Showing::Demo(replay) => replay.say(context, text),
        }
    }
}
