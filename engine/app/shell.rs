//! A client in a window, on the real clock and the real network.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use ticlock_audio::Speaker;
use ticlock_client::{Client, Options};
use ticlock_files::GameFiles;
use ticlock_udp::{Udp, now};

use crate::cli::WindowArgs;
use crate::console::Console;
use crate::output::Verdict;
use crate::scores::Report;
use crate::window::{Clipboard, Window};
use crate::{files, interrupt};

/// How much of a frame may go on work that can wait.
const WORK_PER_FRAME: Duration = Duration::from_millis(25);

pub struct Shell {
    pub client: Client,
    window: Window,
}

impl Shell {
    pub fn open(args: &WindowArgs, game: GameFiles) -> Result<Self> {
        let settings = files::settings(args)?;
        let video = &settings.preferences().video;
        let window = Window::open(args.size.unwrap_or((video.width, video.height)))?;
        let settings = settings.with_version_1_layout(window.version_1_layout())?;
        let mut options = Options::default();
        options.speaker = if args.no_sound { Speaker::silent } else { Speaker::open };
        (options.mute_effects, options.mute_music) = (args.no_sfx, args.no_music);
        options.ignore_mouse = args.no_mouse;
        options.fullscreen = (args.fullscreen || args.windowed).then_some(args.fullscreen);
        let network = Rc::new(Udp::default());
        let mut client = Client::new(options, settings, game, args.folders(), network)?;
        client.set_clipboard(Box::<Clipboard>::default());
        Ok(Self { client, window })
    }

    /// Runs until the user quits, or the scene that the client starts in is over.
    pub fn run(self, report: Report) -> Result<Verdict> {
        self.run_with(Console::new(report))
    }

    pub fn run_with(mut self, mut console: Console) -> Result<Verdict> {
        let mut ran = Ok(());
        while ran.is_ok()
            && !self.client.is_over()
            && self.window.is_open()
            && !interrupt::requested()
        {
            let started = now();
            ran = self.frame().and(self.print(&mut console));
            std::thread::sleep((started + self.client.frame_time()).saturating_sub(now()));
        }
        let closed = self.client.close();
        let printed = self.print(&mut console);
        ran.and(printed).and(closed).map(|()| console.verdict)
    }

    fn frame(&mut self) -> Result<()> {
        let Self { client, window } = self;
        window.capture_mouse(client.wants_mouse());
        let events = window.events();
        client.set_keyboard(window.layout());
        events.into_iter().for_each(|event| client.input(event));
        let started = now();
        client.update(started, &|| now() < started + WORK_PER_FRAME)?;
        window.set_fullscreen(client.is_fullscreen());
        let aspect = client.aspect();
        window.present(client.draw(now(), window.size())?, aspect)
    }

    fn print(&mut self, console: &mut Console) -> Result<()> {
        self.client.take_output().into_iter().try_for_each(|output| console.print(output))
    }
}
