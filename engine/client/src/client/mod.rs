//! One scene at a time, with the menu over it.

mod actions;

use std::rc::Rc;
use std::sync::MutexGuard;
use std::time::Duration;

use anyhow::Result;
use ticlock_audio::Speaker;
use ticlock_files::{Folders, GameFiles, Saved};
use ticlock_lab::Scenario;
use ticlock_netplay::Pilot;
use ticlock_render::{Canvas, Pixels};
use ticlock_session::{Match, Network, Plan, Role, Search, SoloGame};
use ticlock_sim::Game;
use ticlock_ui::{Controls, Input, KeyboardLayout, Menu, Theatre};

use crate::clipboard::{Clipboard, PasteKeys};
use crate::context::Context;
use crate::file_picker::FilePicker;
use crate::input::InputEvent;
use crate::match_list;
use crate::options::{Aids, Options, Steering, TakeOver};
use crate::output::Output;
use crate::scene::{Flow, Scene};
use crate::scenes::lab::LabScene;
use crate::scenes::lobby::LobbyScene;
use crate::scenes::solo::SoloScene;
use crate::scenes::theatre::TheatreScene;
use crate::scenes::title::TitleScene;
use crate::scenes::welcome::WelcomeScene;
use crate::settings_file::SettingsFile;
use crate::tic_clock::TIC;

/// One person's game.
///
/// For each frame, pass on any [`Client::input`], then call [`Client::update`] and
/// [`Client::draw`]. Once it [is over](Client::is_over), or the window is, call [`Client::close`].
/// Times are on the clock that the network gives its endpoints.
pub struct Client {
    context: Context,
    scene: Box<dyn Scene>,
    canvas: Canvas,
    paste_keys: PasteKeys,
    /// While the menu lists matches.
    search: Option<Search>,
    /// While the menu offers to host it.
    saved_match: Option<Saved>,
    /// Once the hosting page has been opened.
    picker: Option<FilePicker>,
    /// Whether the menu has yet to lead anywhere. If so, the client ends with its scene.
    is_first_scene: bool,
    is_over: bool,
}

/// Setting up. It starts at the title, unless one of the `start` methods says otherwise.
impl Client {
    /// `files` are those of the title and the menus, and of any game begun from them.
    pub fn new(
        options: Options,
        settings: SettingsFile,
        files: GameFiles,
        folders: Folders,
        network: Rc<dyn Network>,
    ) -> Result<Self> {
        let mut context = Context::new(options, settings, files, folders, network)?;
        Ok(Self {
            scene: Box::new(TitleScene::new(&mut context)?),
            context,
            canvas: Canvas::classic(),
            paste_keys: PasteKeys::default(),
            search: None,
            saved_match: None,
            picker: None,
            is_first_scene: true,
            is_over: false,
        })
    }

    /// Without one, the menus cannot copy or paste.
    pub fn set_clipboard(&mut self, clipboard: Box<dyn Clipboard>) {
        self.context.clipboard = clipboard;
    }

    /// Names keys by this layout from now on.
    pub fn set_keyboard(&mut self, layout: KeyboardLayout) {
        self.context.menu.set_keyboard(layout);
    }

    /// What turns the person's input into commands.
    pub fn controls(&self) -> MutexGuard<'_, Controls> {
        self.context.controls()
    }

    /// The person, as a game's pilot.
    pub fn pilot(&self) -> Box<dyn Pilot> {
        self.context.pilot()
    }

    /// The person's part in a match.
    pub fn plan(&self, role: Role) -> Plan {
        self.context.plan(role)
    }

    /// Starts in a game alone.
    pub fn start_solo(&mut self, game: SoloGame, aids: Aids) -> Result<()> {
        let mut scene = SoloScene::new(&mut self.context, game)?;
        scene.set_ghosts(aids.ghosts);
        if aids.tools {
            scene.give_tools(&self.context, true);
        }
        self.scene = Box::new(scene);
        Ok(())
    }

    /// Starts in a match, which was begun from [`Client::plan`].
    pub fn start_match(&mut self, running: Match, steering: Steering) -> Result<()> {
        self.scene = Box::new(LobbyScene::new(&self.context, running, steering)?);
        Ok(())
    }

    /// Starts by showing `first_level`. At a key, `start` begins the match from the person's plan.
    pub fn start_match_at_key(
        &mut self,
        first_level: Game,
        role: Role,
        start: impl FnOnce(Plan) -> Result<Match> + 'static,
    ) -> Result<()> {
        let start = Box::new(|context: &Context| start(context.plan(role)));
        self.scene = Box::new(WelcomeScene::new(&self.context, first_level, start)?);
        Ok(())
    }

    /// Starts in the theatre. Without `take_over`, the viewer can only watch.
    pub fn start_theatre(&mut self, theatre: Theatre, take_over: Option<TakeOver>) {
        self.scene = Box::new(TheatreScene::new(theatre, take_over));
    }

    /// Starts in the lab, against bots on a simulated network.
    pub fn start_lab(&mut self, scenario: Scenario) -> Result<()> {
        self.scene = Box::new(LabScene::new(&mut self.context, scenario)?);
        Ok(())
    }
}

/// What it asks of the window, and gives besides the picture.
impl Client {
    /// Whether the person has quit, or the scene that it started in has ended.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Whether the mouse should be captured, to steer with.
    pub fn wants_mouse(&self) -> bool {
        let Context { menu, options, .. } = &self.context;
        self.scene.wants_mouse() && !menu.is_open() && !options.ignore_mouse
    }

    /// Whether the window should fill the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.context.is_fullscreen()
    }

    /// The ratio of width to height to show the picture at, unless it fills the window.
    pub fn aspect(&self) -> Option<(usize, usize)> {
        self.context.preferences().video.classic.then_some((4, 3))
    }

    /// How often a frame is worth drawing.
    pub fn frame_time(&self) -> Duration {
        let video = &self.context.preferences().video;
        let shortest = Duration::from_secs(1) / u32::from(video.frame_cap.max(1));
        if video.interpolate { shortest } else { shortest.max(TIC / 2) }
    }

    /// Where its sounds go now.
    pub fn speaker(&self) -> &Speaker {
        &self.context.speaker
    }

    /// The game on the screen, unless it is one of the title's or the lab's.
    pub fn game(&self) -> Option<&Game> {
        self.scene.game()
    }

    /// The menu, to look at.
    pub fn menu(&self) -> &Menu {
        &self.context.menu
    }

    /// What there has been to tell since the last call.
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.context.output)
    }
}

/// A frame's work.
impl Client {
    /// Takes something that the person did.
    pub fn input(&mut self, event: InputEvent) {
        let menu = &mut self.context.menu;
        menu.set_situation(self.scene.situation());
        let is_paste = self.paste_keys.is_paste(event, menu.keyboard());
        match event {
            _ if is_paste && menu.is_open() => {
                if let Err(error) = menu.paste(|| self.context.clipboard.paste()) {
                    menu.show_message(format!("Cannot paste: {error:#}"));
                }
            }
            InputEvent::Typed(typed) if menu.is_open() && self.paste_keys.is_echo(typed) => {}
            InputEvent::Press(Input::F11) if menu.is_open() => self.context.toggle_fullscreen(),
            InputEvent::Press(input) if menu.is_open() => menu.press(input),
            InputEvent::Release(input) if menu.is_open() => menu.release(input),
            InputEvent::Typed(typed) if menu.is_open() => menu.type_char(typed),
            InputEvent::Pointer(across, down) if menu.is_open() => {
                menu.point(&self.canvas, across, down)
            }
            _ => {
                let request = self.scene.input(&mut self.context, event);
                if let Some(Err(error)) = request.map(|request| self.grant(request)) {
                    self.say(format!("{error:#}"));
                }
            }
        }
    }

    /// Catches up with `now`. Work that can wait, such as seeking, stops once `has_time` is false.
    ///
    /// It fails only if the scene that it started in does. Later failures show in the menu.
    pub fn update(&mut self, now: Duration, has_time: &dyn Fn() -> bool) -> Result<()> {
        self.context.now = now;
        while let Some(action) = self.context.menu.next_action() {
            match self.act(action).map_err(|error| format!("{error:#}")) {
                Ok(()) => {}
                // The lobby goes on, so its page must stay.
                Err(text) if self.context.menu.shows_lobby() => {
                    self.context.menu.show_message(text)
                }
                Err(text) => self.context.menu.show_failure(text),
            }
        }
        if let Some(search) = &self.search {
            self.context.menu.set_matches(match_list::rows(search.matches()));
        }
        self.scene.work(&mut self.context, has_time);
        match self.scene.update(&mut self.context) {
            Ok(Flow::Stay) => {}
            Ok(Flow::Become(next)) => self.scene = next,
            Ok(Flow::NextMatch) => self.follow_room()?,
            Ok(Flow::Over) if self.context.options.keeps_to_scene => {}
            Ok(Flow::Over) if self.is_first_scene => self.is_over = true,
            Err(error) if self.is_first_scene => return Err(error),
            ended => {
                if let Err(error) = self.change(TitleScene::new).and(ended) {
                    self.context.menu.show_failure(format!("{error:#}"));
                }
            }
        }
        self.context.menu.set_situation(self.scene.situation());
        if let Some(connection) = self.scene.connection() {
            self.context.menu.set_match(connection.room_page());
        }
        if !self.context.menu.is_open() {
            self.saved_match = None;
            self.context.store_changed_preferences();
        }
        Ok(())
    }

    /// The picture at `now`, for a window of this size.
    pub fn draw(&mut self, now: Duration, (width, height): (usize, usize)) -> Result<&Canvas> {
        self.context.now = now;
        let video = &self.context.preferences().video;
        let scaled = |side: usize, least: usize| {
            (side * usize::from(video.render_scale) / 100).clamp(least, Canvas::MAX_SIDE)
        };
        let (size, pixels) = match video.classic {
            true => ((320, 200), Pixels::Tall),
            false => ((scaled(width, 320), scaled(height, 240)), Pixels::Square),
        };
        if size != (self.canvas.width(), self.canvas.height()) {
            self.canvas = Canvas::new(size.0, size.1, pixels)?;
        }
        self.canvas.set_brightness(video.brightness);
        self.scene.draw(&mut self.context, &mut self.canvas);
        self.context.menu.draw(&mut self.canvas, now);
        Ok(&self.canvas)
    }

    /// Finishes any recording, leaves any match and stores the settings. Take its output afterwards.
    pub fn close(&mut self) -> Result<()> {
        let closed = self.scene.close(&mut self.context);
        self.context.store_preferences();
        closed
    }

    fn say(&mut self, text: String) {
        self.scene.say(&mut self.context, text);
    }

    fn follow_room(&mut self) -> Result<()> {
        let stand_in = Box::new(TitleScene::new(&mut self.context)?);
        if let Some((mut connection, last)) =
            std::mem::replace(&mut self.scene, stand_in).hand_over()
        {
            connection.take_news(&mut self.context);
            self.scene = Box::new(LobbyScene::between_matches(&self.context, connection, last));
        }
        Ok(())
    }

    /// Closes the scene and opens the next. If that fails, the title shows.
    fn change<S: Scene + 'static>(
        &mut self,
        open: impl FnOnce(&mut Context) -> Result<S>,
    ) -> Result<()> {
        let closed = self.scene.close(&mut self.context);
        self.is_first_scene = false;
        self.context.menu.forget_match();
        self.context.reset()?;
        self.scene = Box::new(TitleScene::new(&mut self.context)?);
        self.scene = Box::new(open(&mut self.context)?);
        closed
    }
}
