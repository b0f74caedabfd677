//! Watching a recording: the keys, the timeline and the cameras. None of it touches the game.

mod cameras;
mod help;
mod keys;
mod overview;
mod playhead;
mod projector;
mod timeline;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use ticlock_demos::ghost::Ghost;
use ticlock_demos::seek::Seeker;
use ticlock_demos::{Moment, When};
use ticlock_render::Canvas;
use ticlock_sim::{Event, Game, Seat};
use ticlock_wad_tools::WadError;

use crate::painter::{CENTRE, Ink, Painter};
use crate::panel::{self, NOTICE_TOP};
use crate::run_panels::Panels;
use crate::text_entry::{Ended, TextEntry};
use crate::{Font, Input, Overlay};
use keys::Command;
use playhead::Playhead;
pub use playhead::{BadSpeed, Speed};
pub use projector::{Lookout, Projector};
use timeline::Timeline;

const NOTICE_LASTS: Duration = Duration::from_secs(4);
/// How long the timeline stays after the last key or movement, while the recording plays.
const TIMELINE_LASTS: Duration = Duration::from_secs(3);
const LONGEST_MOMENT: usize = 20;

/// What became of a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reaction {
    /// It is none of the theatre's.
    Ignored,
    /// It has been dealt with.
    Taken,
    /// The viewer wants to play on from here, alone, as the player being watched.
    TakeOver,
    /// The viewer wants to host a match that goes on from here.
    Host,
}

/// What an [update](Theatre::update) leaves to be heard.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Soundtrack {
    /// Whether the game is at another tic.
    pub moved: bool,
    /// Whether it leapt there, so that the sounds still playing should stop.
    pub leapt: bool,
    /// The events of the tics played.
    pub events: Vec<Event>,
}

/// A recording, with everything that is needed to move about in it and look around.
pub struct Theatre {
    playhead: Playhead,
    projector: Projector,
    keyboard: crate::KeyboardLayout,
    held: BTreeSet<Input>,
    /// As fractions of the picture's width and height.
    pointer: Option<(f32, f32)>,
    /// Where the timeline was last drawn.
    timeline: Option<Timeline>,
    dragging: bool,
    going_to: Option<TextEntry>,
    notice: Option<(String, Duration)>,
    shows_help: bool,
    is_in_browser: bool,
    panels: Panels,
    has_warned: bool,
    /// Whether the viewer has used any of the controls.
    touched: bool,
    stirred_at: Duration,
    now: Option<Duration>,
}

impl Theatre {
    /// Starts at `start`, through the eyes of whoever recorded it.
    pub fn new(seeker: Seeker, start: Moment) -> Result<Self, WadError> {
        Ok(Self {
            projector: Projector::new(seeker.game(), seeker.recording())?,
            playhead: Playhead::new(seeker, start),
            keyboard: crate::KeyboardLayout::default(),
            held: BTreeSet::new(),
            pointer: None,
            timeline: None,
            dragging: false,
            going_to: None,
            notice: None,
            shows_help: false,
            is_in_browser: false,
            panels: Panels::default(),
            has_warned: false,
            touched: false,
            stirred_at: Duration::ZERO,
            now: None,
        })
    }

    /// The recording and the place in it.
    pub fn seeker(&self) -> &Seeker {
        &self.playhead.seeker
    }

    /// The game being shown.
    pub fn game(&self) -> &Game {
        self.seeker().game()
    }

    /// The cameras.
    pub fn projector(&self) -> &Projector {
        &self.projector
    }

    /// Chooses where to look from, and whom to watch as soon as they are in the game.
    pub fn set_view(&mut self, seat: Option<Seat>, lookout: Lookout) {
        self.projector.set_view(seat, lookout);
    }

    /// Seeks, as soon as it is known where that is.
    pub fn go_to(&mut self, when: When) {
        self.playhead.go_to(when);
    }

    /// Shows other runs beside this one.
    #[doc(hidden)]
    pub fn set_ghosts(&mut self, ghosts: Arc<[Ghost]>) {
        self.projector.set_ghosts(ghosts);
    }

    /// Names keys by this layout from now on.
    #[doc(hidden)]
    pub fn set_keyboard(&mut self, layout: crate::KeyboardLayout) {
        self.keyboard = layout;
    }

    /// Has the help list only the keys that work in a browser.
    #[doc(hidden)]
    pub fn set_in_browser(&mut self) {
        self.is_in_browser = true;
    }

    /// Which panels show.
    #[doc(hidden)]
    pub fn panels_mut(&mut self) -> &mut Panels {
        &mut self.panels
    }

    /// Stops or starts the clock.
    pub fn set_paused(&mut self, paused: bool) {
        self.playhead.paused = paused;
        self.touched |= paused;
    }

    /// Sets how fast it plays.
    pub fn set_speed(&mut self, speed: Speed) {
        self.playhead.speed = speed;
    }

    /// Whether time is passing in the game.
    pub fn is_playing(&self) -> bool {
        self.playhead.is_playing()
    }

    /// Whether it is still on its way to where the viewer asked to go.
    pub fn is_seeking(&self) -> bool {
        self.playhead.is_seeking()
    }

    /// Whether it has played to the end with nobody touching the controls.
    pub fn is_over(&self) -> bool {
        !self.touched && self.playhead.is_at_end()
    }

    /// Whether it is at the end, and not paused there.
    #[doc(hidden)]
    pub fn has_run_out(&self) -> bool {
        !self.playhead.paused && self.playhead.is_at_end()
    }

    /// Whether the mouse is turning the free camera.
    pub fn wants_mouse(&self) -> bool {
        self.projector.lookout() == Lookout::Free && self.held.contains(&Input::MouseRight)
    }

    /// Shows a line of text for a moment, even while paused.
    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), NOTICE_LASTS));
    }

    /// Takes a press, or the repeat of one.
    pub fn press(&mut self, input: Input) -> Reaction {
        let is_repeat = !input.is_wheel() && !self.held.insert(input);
        self.stir();
        if let Some(entry) = &mut self.going_to {
            match entry.press(input).map(|ended| (ended, entry.text().parse::<When>())) {
                None => return Reaction::Taken,
                Some((Ended::Accepted, Ok(when))) => self.playhead.go_to(when),
                Some((Ended::Accepted, Err(mistake))) => self.say(format!("{mistake}.")),
                Some((Ended::Cancelled, _)) => {}
            }
            self.going_to = None;
            return Reaction::Taken;
        }
        if input == Input::Escape && std::mem::take(&mut self.shows_help) {
            return Reaction::Taken;
        }
        let Some(command) = keys::command_for(input, self.is_shifted()) else {
            return Reaction::Ignored;
        };
        self.touched = true;
        if is_repeat && !command.repeats() { Reaction::Taken } else { self.obey(command) }
    }

    fn obey(&mut self, command: Command) -> Reaction {
        let (playhead, projector) = (&mut self.playhead, &mut self.projector);
        match command {
            Command::Pause => playhead.toggle_pause(),
            Command::Step(tics) => playhead.step(tics),
            Command::Skip(tics) => playhead.skip(tics),
            Command::Faster(steps) => playhead.speed = playhead.speed.shifted(steps),
            Command::Level(way) => playhead.go_to_level(way),
            Command::Death(way) => playhead.go_to_death(way),
            Command::Start => playhead.go_to(Moment::Tic(0)),
            Command::End => playhead.go_to(Moment::Tic(u32::MAX)),
            Command::GoTo => self.going_to = Some(TextEntry::new("", LONGEST_MOMENT)),
            Command::NextPlayer => projector.watch_next(playhead.seeker.game()),
            Command::Player(seat) => projector.watch(playhead.seeker.game(), seat),
            Command::NextCamera => projector.next_lookout(),
            Command::Map => projector.toggle_map(),
            Command::Zoom(notches) => projector.zoom_map(notches),
            Command::Commands => self.panels.commands ^= true,
            Command::Counts => self.panels.counts ^= true,
            Command::Help => self.shows_help = !self.shows_help,
            Command::Grab => {
                self.dragging = self.tic_under_pointer().is_some();
                self.drag();
            }
            Command::Fly => {}
            Command::TakeOver | Command::Host => {
                playhead.paused = true;
                return if command == Command::Host { Reaction::Host } else { Reaction::TakeOver };
            }
        }
        Reaction::Taken
    }

    /// Takes a release.
    pub fn release(&mut self, input: Input) {
        self.held.remove(&input);
        self.dragging &= input != Input::MouseLeft;
    }

    /// Lets go of every key.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.dragging = false;
    }

    /// Takes a typed character.
    pub fn type_char(&mut self, typed: char) {
        // No moment has a G in it, so the key that asked for one is not taken for its start.
        if let Some(entry) = self.going_to.as_mut().filter(|_| !typed.eq_ignore_ascii_case(&'g')) {
            entry.type_char(typed);
        }
    }

    /// Notes that the pointer is at these fractions of the picture's width and height.
    pub fn point(&mut self, across: f32, down: f32) {
        self.pointer = Some((across, down));
        self.stir();
        self.drag();
    }

    /// Notes that the captured mouse has moved so many counts to the right.
    pub fn move_mouse(&mut self, right: f32) {
        self.projector.turn_free_camera(right);
    }

    fn drag(&mut self) {
        if let (true, Some(timeline), Some((across, _))) =
            (self.dragging, self.timeline, self.pointer)
        {
            self.playhead.go_to(Moment::Tic(timeline.tic_at(across)));
        }
    }

    fn tic_under_pointer(&self) -> Option<u32> {
        let (timeline, (across, down)) = (self.timeline?, self.pointer?);
        (self.dragging || timeline.covers(across, down)).then(|| timeline.tic_at(across))
    }

    fn is_shifted(&self) -> bool {
        self.held.contains(&Input::LeftShift) || self.held.contains(&Input::RightShift)
    }

    fn stir(&mut self) {
        self.stirred_at = self.now.unwrap_or_default();
    }

    /// Lets time pass until `now` without playing, as while a menu is open.
    pub fn hold(&mut self, now: Duration) {
        self.now = Some(now);
    }

    /// Catches up with `now`, which counts from any fixed moment. Long seeks and high speeds go on
    /// only while `has_time` says, so that the window stays lively.
    pub fn update(&mut self, now: Duration, has_time: impl FnMut() -> bool) -> Soundtrack {
        let before = self.now.replace(now).unwrap_or_else(|| {
            self.stirred_at = now;
            now
        });
        let elapsed = now.saturating_sub(before);
        self.notice =
            self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(elapsed)?)));

        let (mut sounds, from) = (Soundtrack::default(), self.seeker().position());
        let is_audible = self.playhead.speed.is_audible();
        let played = if self.dragging { Duration::ZERO } else { elapsed };
        let projector = &mut self.projector;
        let leapt = self.playhead.advance(played, has_time, |game| {
            if is_audible {
                projector.tick(game);
                sounds.events.extend_from_slice(game.events());
            }
        });
        sounds.moved = leapt || self.seeker().position() != from;
        sounds.leapt = leapt || sounds.moved && !is_audible;
        if sounds.leapt {
            self.projector.leap(self.playhead.seeker.game());
        }
        if self.going_to.is_none() {
            let camera_input = keys::camera_input(&self.held, self.is_shifted());
            self.projector.fly(self.playhead.seeker.game(), camera_input, elapsed);
        }
        self.report_trouble();
        sounds
    }

    fn report_trouble(&mut self) {
        let position = self.seeker().position();
        let stretch = self.seeker().divergence().get().copied();
        if let Some(stretch) = stretch.filter(|it| position > it.first_tic && !self.has_warned) {
            self.has_warned = true;
            self.say(format!(
                "Out of sync by {}: it was altered, or needs other files.",
                panel::whole_seconds(stretch.last_tic)
            ));
        }
        if let Some(trouble) = self.playhead.trouble.take() {
            self.say(trouble);
        }
    }

    /// Draws the game and the theatre's own panels. `smooth` shows movement between tics.
    pub fn draw(&mut self, canvas: &mut Canvas, overlay: Overlay, smooth: bool) {
        let (game, now) = (self.playhead.seeker.game(), self.now.unwrap_or_default());
        let progress = if smooth { self.playhead.progress() } else { 1.0 };
        self.projector.draw(canvas, game, progress, overlay);
        if overlay.is_behind_menu {
            return;
        }

        let painter = self.projector.painter();
        if !self.playhead.is_playing() {
            // A flash of pain that stood still would hide the picture.
            canvas.set_palette(&painter.palette);
        }
        let timeline =
            Timeline::above(canvas, self.projector.view_bottom(), self.seeker().recording());
        self.timeline = Some(timeline);
        let pointed = self.tic_under_pointer();
        if !self.playhead.is_playing()
            || pointed.is_some()
            || now < self.stirred_at + TIMELINE_LASTS
        {
            timeline.draw(
                canvas,
                painter,
                &self.playhead,
                pointed,
                &self.projector.caption(&self.keyboard),
            );
        }
        let splits = self.seeker().index().splits().clone();
        self.projector.draw_panels_above(canvas, game, self.panels, &splits, timeline.top());
        match (&self.going_to, &self.notice) {
            (Some(entry), _) => draw_prompt(canvas, painter, entry, now),
            _ if self.shows_help => help::draw(canvas, painter, &self.keyboard, self.is_in_browser),
            (_, Some((text, _))) => panel::draw_notice(canvas, painter, text),
            _ => {}
        }
    }
}

fn draw_prompt(canvas: &mut Canvas, painter: &Painter, entry: &TextEntry, now: Duration) {
    let inside = panel::shade(canvas, painter, (CENTRE - 110, CENTRE + 110), NOTICE_TOP + 30, 3);
    let (sides, line) = ((inside.left, inside.right), |n| inside.top + n * Font::LINE_HEIGHT);
    painter.text(canvas, Ink::Gold, sides, line(0), "Go to a time, tic or map");
    entry.draw(canvas, painter, sides, line(1), now);
    painter.text(canvas, Ink::Grey, sides, line(2), "Such as 2:30, 4200 or MAP07+10s");
}
