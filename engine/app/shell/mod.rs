//! The program with its window open: one scene at a time, with the menu over it.

mod auditorium;
mod browser;
mod desk;
mod lobby;
mod match_view;
mod replay;
mod solo;
mod spectacle;
mod title;
mod versus;

use std::time::{Duration, Instant};

use anyhow::Result;
use ticlock_demos::Recording;
use ticlock_render::{Canvas, Pixels};
use ticlock_sim::TICS_PER_SECOND;
use ticlock_ui::{Input, MenuAction, Request, Situation};

pub use auditorium::Auditorium;
use browser::Browser;
pub use desk::Desk;
use replay::Replay;
pub use solo::Solo;
pub use spectacle::Spectacle;
pub use title::Title;
pub use versus::Versus;

use crate::cli::WindowArgs;
use crate::files::GameFiles;
use crate::output::Verdict;
use crate::saves::Slot;
use crate::settings_file::SettingsFile;
use crate::window::{Window, WindowEvent};
use crate::{disk, interrupt, picture};

pub const TIC: Duration = Duration::from_nanos(1_000_000_000 / TICS_PER_SECOND as u64);
const SMOOTH_FRAME: Duration = Duration::from_nanos(1_000_000_000 / 120);

/// What fills the window.
pub trait Scene {
    /// Takes an event that the menu did not want, and passes on any request that it leaves.
    fn input(&mut self, desk: &mut Desk, event: WindowEvent) -> Option<Request>;

    /// Catches up with the clock.
    fn update(&mut self, desk: &mut Desk) -> Result<Flow>;

    fn draw(&mut self, desk: &mut Desk, canvas: &mut Canvas);

    /// Shows a line of text for a moment.
    fn say(&mut self, text: String);

    /// Whether the mouse steers.
    fn wants_mouse(&self) -> bool {
        false
    }

    fn situation(&self) -> Situation {
        Situation::Title
    }

    /// The game so far, to save.
    fn history(&mut self) -> Result<Recording> {
        anyhow::bail!("There is no game here to save.")
    }

    /// Takes a choice made in the lobby.
    fn choose(&mut self, _choice: MenuAction) -> Result<()> {
        Ok(())
    }

    /// Finishes any recording and leaves any match.
    fn close(&mut self) -> Result<Verdict> {
        Ok(Verdict::Passed)
    }
}

pub enum Flow {
    Stay,
    /// The scene has run its course.
    Over,
    /// Another goes on from where it is.
    Become(Box<dyn Scene>),
}

pub struct Shell {
    window: Window,
    canvas: Canvas,
    desk: Desk,
    browser: Option<Browser>,
    /// Whether the scene is the one that the command line asked for. The program ends with it.
    first_scene: bool,
    quitting: bool,
    verdict: Verdict,
}

impl Shell {
    pub fn open(args: &WindowArgs, files: GameFiles) -> Result<Self> {
        let settings = SettingsFile::load(args.config.clone())?;
        let video = &settings.preferences().video;
        let window = Window::open(args.size.unwrap_or((video.width, video.height)))?;
        Ok(Self {
            window,
            canvas: Canvas::classic(),
            desk: Desk::new(args.clone(), settings, files)?,
            browser: None,
            first_scene: true,
            quitting: false,
            verdict: Verdict::Passed,
        })
    }

    pub fn desk(&mut self) -> &mut Desk {
        &mut self.desk
    }

    /// Runs until the user quits or `scene` is over.
    pub fn run(mut self, scene: impl Scene + 'static) -> Result<Verdict> {
        let mut scene: Box<dyn Scene> = Box::new(scene);
        let mut ran = Ok(());
        while ran.is_ok() && !self.quitting && self.window.is_open() && !interrupt::requested() {
            let started = Instant::now();
            ran = self.frame(&mut scene);
            let frame_time =
                if self.desk.preferences().video.interpolate { SMOOTH_FRAME } else { TIC / 2 };
            std::thread::sleep(frame_time.saturating_sub(started.elapsed()));
        }
        let closed = scene.close();
        self.desk.store_preferences();
        Ok(ran.and(closed)?.and(self.verdict))
    }

    fn frame(&mut self, scene: &mut Box<dyn Scene>) -> Result<()> {
        self.window.capture_mouse(
            scene.wants_mouse() && !self.desk.menu.is_open() && !self.desk.args.no_mouse,
        );
        self.desk.menu.set_situation(scene.situation());
        for event in self.window.events() {
            self.route(scene, event);
        }
        while let Some(action) = self.desk.menu.next_action() {
            if let Err(error) = self.act(scene, action) {
                self.desk.menu.show_failure(format!("{error:#}"));
            }
        }
        if let Some(matches) = self.browser.as_ref().and_then(Browser::latest) {
            self.desk.menu.set_matches(matches);
        }
        match scene.update(&mut self.desk) {
            Ok(Flow::Stay) => {}
            Ok(Flow::Become(next)) => *scene = next,
            Ok(Flow::Over) if self.first_scene => self.quitting = true,
            Err(error) if self.first_scene => return Err(error),
            ended => {
                if let Err(error) = self.go_to_title(scene).and(ended) {
                    self.desk.menu.show_failure(format!("{error:#}"));
                }
            }
        }
        if !self.desk.menu.is_open() {
            self.desk.store_changed_preferences();
        }
        self.draw(scene.as_mut())
    }

    fn draw(&mut self, scene: &mut dyn Scene) -> Result<()> {
        let video = &self.desk.preferences().video;
        let (width, height) = self.window.size();
        let scaled = |side: usize, least: usize| {
            (side * usize::from(video.render_scale) / 100).clamp(least, Canvas::MAX_SIDE)
        };
        let (size, aspect) = match video.classic {
            true => ((320, 200), Some((4, 3))),
            false => ((scaled(width, 320), scaled(height, 240)), None),
        };
        if size != (self.canvas.width(), self.canvas.height()) {
            self.canvas = Canvas::new(
                size.0,
                size.1,
                if video.classic { Pixels::Tall } else { Pixels::Square },
            )?;
        }
        self.window.set_fullscreen(self.desk.is_fullscreen());
        scene.draw(&mut self.desk, &mut self.canvas);
        let now = self.desk.now();
        self.desk.menu.draw(&mut self.canvas, now);
        self.window.present(&self.canvas, aspect)
    }

    fn route(&mut self, scene: &mut Box<dyn Scene>, event: WindowEvent) {
        let menu = &mut self.desk.menu;
        match event {
            WindowEvent::Press(Input::F11) if menu.is_open() => self.desk.toggle_fullscreen(),
            WindowEvent::Press(input) if menu.is_open() => menu.press(input),
            WindowEvent::Release(input) if menu.is_open() => menu.release(input),
            WindowEvent::Typed(typed) if menu.is_open() => menu.type_char(typed),
            WindowEvent::Pointer(across, down) if menu.is_open() => {
                menu.point(&self.canvas, across, down)
            }
            _ => {
                let request = scene.input(&mut self.desk, event);
                if let Some(Err(error)) = request.map(|request| self.grant(scene, request)) {
                    scene.say(format!("{error:#}"));
                }
            }
        }
    }

    fn grant(&mut self, scene: &mut Box<dyn Scene>, request: Request) -> Result<()> {
        match request {
            Request::Menu => {
                scene.input(&mut self.desk, WindowEvent::FocusLost);
                self.desk.menu.set_saves(self.desk.saves.titles());
                self.desk.menu.open();
            }
            Request::Fullscreen => self.desk.toggle_fullscreen(),
            Request::AlwaysRun(on) => {
                self.desk.menu.preferences_mut().always_run = on;
                scene.say(format!("Always run is {}.", if on { "on" } else { "off" }));
            }
            Request::Screenshot => {
                let path = disk::unused_name("ticlock", "png");
                disk::write_file(&path, &picture::png(&self.canvas)?)?;
                scene.say(format!("Saved {}.", path.display()));
            }
            Request::QuickSave => self.save(scene.as_mut(), Slot::Quick, "Quick save")?,
            // A slip of the finger must not take a player out of a match.
            Request::QuickLoad if !self.desk.in_match => self.load(scene, Slot::Quick)?,
            _ => {}
        }
        Ok(())
    }

    fn act(&mut self, scene: &mut Box<dyn Scene>, action: MenuAction) -> Result<()> {
        match action {
            MenuAction::Sound(sound) => self.desk.speaker.mixer().play_menu_sound(sound),
            MenuAction::PreferencesChanged => self.desk.apply_preferences(),
            MenuAction::NewGame { map, skill } => {
                self.change(scene, |desk| Solo::new_game(desk, map, skill))?
            }
            MenuAction::Save { slot, name } => {
                self.save(scene.as_mut(), Slot::Numbered(slot), &name)?
            }
            MenuAction::Load { slot } => self.load(scene, Slot::Numbered(slot))?,
            MenuAction::HostMatch(choices) => {
                self.change(scene, |desk| lobby::host(desk, &choices))?
            }
            MenuAction::JoinMatch(choices) => {
                self.browser = None;
                self.change(scene, |desk| lobby::join(desk, &choices))?;
            }
            MenuAction::BrowseMatches => self.browser = Some(Browser::start()?),
            MenuAction::StopBrowsing => self.browser = None,
            MenuAction::Leave => self.go_to_title(scene)?,
            MenuAction::Quit => self.quitting = true,
            choice => scene.choose(choice)?,
        }
        Ok(())
    }

    fn save(&mut self, scene: &mut dyn Scene, slot: Slot, title: &str) -> Result<()> {
        let mut history = scene.history()?;
        history.title = Some(title.to_owned());
        self.desk.saves.write(slot, &history)?;
        scene.say("Game saved.".into());
        Ok(())
    }

    /// The game in progress ends only once the saved one has loaded.
    fn load(&mut self, scene: &mut Box<dyn Scene>, slot: Slot) -> Result<()> {
        let saved = crate::saves::Saved::open(&self.desk.saves.path(slot)?, &self.desk.files)?;
        self.change(scene, |desk| Solo::resume(desk, saved))
    }

    fn go_to_title(&mut self, scene: &mut Box<dyn Scene>) -> Result<()> {
        self.change(scene, Title::new)
    }

    /// Closes the scene and opens the next. If that fails, the title shows.
    fn change<S: Scene + 'static>(
        &mut self,
        scene: &mut Box<dyn Scene>,
        open: impl FnOnce(&mut Desk) -> Result<S>,
    ) -> Result<()> {
        let closed = scene.close();
        if let Ok(Verdict::Failed) = closed {
            self.verdict = Verdict::Failed;
        }
        self.first_scene = false;
        self.desk.reset()?;
        *scene = Box::new(Title::new(&mut self.desk)?);
        *scene = Box::new(open(&mut self.desk)?);
        closed.map(drop)
    }
}
