//! One machine: its folder, its keyboard, its terminal, and what can befall it.

use std::cell::{Ref, RefCell, RefMut};
use std::fs;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use tempfile::TempDir;
use ticlock_client::{Client, InputEvent, Options, Output, SettingsFile, Steering};
use ticlock_files::{FileChoice, Folders, GameFiles, Purpose};
use ticlock_render::Canvas;
use ticlock_session::{Hosting, Match, Outcome, Plan, Role, RouterAnswer};
use ticlock_sim::Game;
use ticlock_ui::Input;

use super::clipboard::Clipboard;
use super::lan::Lan;
use super::network::{Adapter, ip_of};

/// How long an effect may take, in virtual time.
const PATIENCE: Duration = Duration::from_secs(20);
/// Doom's own size, whose text can be read, and whole tics, which can be drawn again to compare.
const SETTINGS: &str = "[video]\nclassic = true\ninterpolate = false\n";

/// A running client, and all that it has put out.
pub(super) struct Program {
    pub machine: usize,
    pub client: Client,
    pub picture: Canvas,
    said: Vec<String>,
    outcomes: Vec<Outcome>,
}

impl Program {
    pub fn frame(&mut self, now: Duration) {
        self.client.update(now, &|| true).unwrap();
        self.picture.clone_from(self.client.draw(now, (640, 480)).unwrap());
        for output in self.client.take_output() {
            match output {
                Output::Note(text) => self.said.push(text),
                Output::Event(event) => self.said.push(event.to_string()),
                Output::MatchEnded(outcome) => self.outcomes.push(*outcome),
                Output::SoloEnded { .. } => {}
            }
        }
    }
}

/// Dropping it pulls its plug.
pub struct Machine {
    pub name: String,
    pub lan: Lan,
    pub files: GameFiles,
    pub clipboard: Clipboard,
    adapter: Adapter,
    pub(super) program: Rc<RefCell<Program>>,
    home: TempDir,
}

impl Machine {
    pub(super) fn new(lan: &Lan, adapter: Adapter, name: &str, pwads: &[(&str, &[u8])]) -> Self {
        static BUILTIN: LazyLock<GameFiles> = LazyLock::new(|| GameFiles::builtin().unwrap());
        let home = TempDir::new().unwrap();
        let folders = Folders::under(home.path());
        let settings = format!("[player]\nname = {name:?}\n{SETTINGS}");
        fs::write(folders.settings_file().unwrap(), settings).unwrap();
        let mut choice = FileChoice::default();
        for (name, bytes) in pwads {
            fs::write(home.path().join(name), bytes).unwrap();
            choice.pwads.push(name.into());
        }
        let mut files = match pwads {
            [] => BUILTIN.clone(),
            _ => GameFiles::load(&choice, &folders, Purpose::Campaign, &mut Vec::new()).unwrap(),
        };
        files.autoload = Some(folders.clone().into());
        let program = launch(lan, &adapter, folders, &files);
        let clipboard = Clipboard::default();
        program.borrow_mut().client.set_clipboard(Box::new(clipboard.clone()));
        Self { name: name.to_owned(), lan: lan.clone(), files, clipboard, adapter, program, home }
    }

    pub fn ip(&self) -> Ipv4Addr {
        ip_of(self.adapter.machine)
    }

    /// A file in its folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn client(&self) -> Ref<'_, Client> {
        Ref::map(self.program.borrow(), |program| &program.client)
    }

    /// For starting as the command line would, and for quitting.
    pub fn client_mut(&self) -> RefMut<'_, Client> {
        RefMut::map(self.program.borrow_mut(), |program| &mut program.client)
    }

    /// The game on its screen, if there is one.
    pub fn game(&self) -> Option<Game> {
        self.client().game().cloned()
    }

    /// Takes part in a match as the command line would, for what the menus do not offer.
    pub fn start_match(&self, role: impl Into<Role>, bots: usize, change: impl FnOnce(&mut Plan)) {
        let mut plan = self.client().plan(role.into());
        change(&mut plan);
        let running = Match::start(Rc::new(self.adapter.clone()), plan, bots).unwrap();
        self.program.borrow_mut().client.start_match(running, Steering::Keyboard).unwrap();
    }

    /// Starts as `ticlock` alone does.
    pub fn start_match_at_key(&self, hosting: Hosting, bots: usize) {
        let level = Game::new(self.files.content.clone(), hosting.setup.settings).unwrap();
        let network = Rc::new(self.adapter.clone());
        let start = move |plan| Match::start(network, plan, bots);
        self.program.borrow_mut().client.start_match_at_key(level, hosting.into(), start).unwrap();
    }
}

fn launch(
    lan: &Lan,
    adapter: &Adapter,
    folders: Folders,
    files: &GameFiles,
) -> Rc<RefCell<Program>> {
    let (settings, network) = (SettingsFile::load(None, &folders, None), Rc::new(adapter.clone()));
    let client =
        Client::new(Options::default(), settings.unwrap(), files.clone(), folders, network);
    let program = Rc::new(RefCell::new(Program {
        machine: adapter.machine,
        client: client.unwrap(),
        picture: Canvas::classic(),
        said: Vec::new(),
        outcomes: Vec::new(),
    }));
    lan.programs.borrow_mut().push(Rc::downgrade(&program));
    program
}

/// The keyboard. Each call takes a frame or two.
impl Machine {
    pub fn input(&self, event: InputEvent) {
        self.program.borrow_mut().client.input(event);
        self.lan.frame();
    }

    pub fn tap(&self, key: Input) {
        self.input(InputEvent::Press(key));
        self.input(InputEvent::Release(key));
    }

    /// Holds a key until it has had an effect.
    #[track_caller]
    pub fn hold_until(&self, key: Input, effect: &str, test: impl Fn(&Self) -> bool) {
        self.input(InputEvent::Press(key));
        self.wait_until(effect, test);
        self.input(InputEvent::Release(key));
    }

    pub fn type_text(&self, text: &str) {
        let type_one = |typed| self.program.borrow_mut().client.input(InputEvent::Typed(typed));
        text.chars().for_each(type_one);
    }

    /// Types a line, and then Enter.
    pub fn enter(&self, line: &str) {
        self.type_text(line);
        self.tap(Input::Enter);
    }

    pub fn chat(&self, line: &str) {
        self.tap(Input::T);
        self.enter(line);
    }
}

/// Waiting, and the terminal.
impl Machine {
    /// Lets time pass until `test` holds. If it never does, the failure shows the screen.
    #[track_caller]
    pub fn wait_until(&self, effect: &str, test: impl Fn(&Self) -> bool) {
        let deadline = self.lan.now() + PATIENCE;
        while !test(self) {
            if self.lan.now() > deadline {
                self.fail(&format!("waited in vain for {effect}"));
            }
            self.lan.frame();
        }
    }

    #[track_caller]
    pub fn fail(&self, complaint: &str) -> ! {
        let test = std::thread::current().name().unwrap_or("test").replace("::", "-");
        let screenshot = self.screenshot(&format!("{test}-{}", self.name));
        panic!(
            "{}: {complaint}\nThe screen, saved as {}, reads {:#?}\nThe terminal reads {:#?}",
            self.name,
            screenshot.display(),
            self.text(),
            self.program.borrow().said
        )
    }

    /// Whether it has put out a line with this in it.
    pub fn has_said(&self, text: &str) -> bool {
        self.program.borrow().said.iter().any(|line| line.contains(text))
    }

    #[track_caller]
    pub fn wait_to_say(&self, text: &str) {
        self.wait_until(&format!("{text:?} to be said"), |machine| machine.has_said(text));
    }

    /// How each of its matches has gone.
    pub fn outcomes(&self) -> Ref<'_, [Outcome]> {
        Ref::map(self.program.borrow(), |program| &program.outcomes[..])
    }
}

/// Its router, which says nothing until it is told to.
impl Machine {
    pub fn router_answers(&self, answer: RouterAnswer) {
        self.adapter.wires.borrow().port_requests[&self.adapter.machine].report(answer);
    }

    pub fn holds_a_port(&self) -> bool {
        let requests = &self.adapter.wires.borrow().port_requests;
        requests.get(&self.adapter.machine).is_some_and(|request| request.is_wanted())
    }
}

/// Mishaps.
impl Machine {
    /// Cuts or mends its cable.
    pub fn set_cut_off(&self, cut: bool) {
        let (own, machines) = (self.adapter.machine, self.adapter.wires.borrow().machines);
        for other in 0..machines {
            self.lan.links().set_cut(own, other, cut);
            self.lan.links().set_cut(other, own, cut);
        }
    }

    /// Suspends or resumes it. Its clock goes on, and its sockets keep what they can.
    pub fn set_asleep(&self, asleep: bool) {
        let (sleepers, own) = (&mut self.adapter.wires.borrow_mut().asleep, self.adapter.machine);
        _ = if asleep { sleepers.insert(own) } else { sleepers.remove(&own) };
    }

    /// Kills its program, with no goodbye, and starts it again in the same folder.
    pub fn restart(&mut self) {
        self.kill();
        self.program =
            launch(&self.lan, &self.adapter, Folders::under(self.home.path()), &self.files);
    }

    fn kill(&self) {
        self.adapter.wires.borrow_mut().kill(self.adapter.machine);
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.kill();
    }
}
