use std::collections::{BTreeSet, VecDeque};

use ticlock_fixed::Angle;
use ticlock_sim::tables::Weapon;
use ticlock_sim::{Buttons, Cheat, Content, Patches, Player, TicCommand};

use super::cheats::{CheatCodes, Typed};
use super::weapons::WeaponWheel;
use super::{Action, Bindings, Input};
use crate::{MousePreferences, Preferences};

/// Doom's speeds for one pace (`forwardmove`, `sidemove`, `angleturn`).
struct Pace {
    forward: i32,
    side: i32,
    turn: i32,
}

const WALK: Pace = Pace { forward: 25, side: 24, turn: 640 };
const RUN: Pace = Pace { forward: 50, side: 40, turn: 1280 };
/// A turn by key starts slowly, so that a tap can aim.
const SLOW_TURN: i32 = 320;
const SLOW_TURN_TICS: u32 = 5;
/// What one count of the mouse is worth at a sensitivity of 1.
const TURN_PER_COUNT: f64 = 16.0;
const SIDE_PER_COUNT: f64 = 2.0;
/// The smallest turn that a vanilla recording can hold.
const COARSE_TURN: i32 = 256;
const MOST_WAITING_CHEATS: usize = 8;

const WEAPON_KEYS: [(Action, Weapon); 7] = [
    (Action::Weapon1, Weapon::Fist),
    (Action::Weapon2, Weapon::Pistol),
    (Action::Weapon3, Weapon::Shotgun),
    (Action::Weapon4, Weapon::Chaingun),
    (Action::Weapon5, Weapon::RocketLauncher),
    (Action::Weapon6, Weapon::PlasmaRifle),
    (Action::Weapon7, Weapon::Bfg),
];

/// Something that the player asked for which is no part of a tic command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Open the menu.
    Menu,
    /// Show or hide the automap.
    Automap,
    /// Show the scores. [`Controls::is_held`] tells for how long.
    FragTable,
    /// Start a line of chat.
    Chat,
    /// Start a line of chat that only this player's side hears.
    TeamChat,
    /// Answer the vote that is open, for or against.
    Vote(bool),
    /// Show or hide the network's figures.
    NetworkOverlay,
    /// Look through the next player's eyes.
    FollowNext,
    /// Save the picture.
    Screenshot,
    /// Enter or leave fullscreen.
    Fullscreen,
    /// Save without asking.
    QuickSave,
    /// Load the quick save.
    QuickLoad,
    /// Always-run has been switched on or off.
    AlwaysRun(bool),
    /// Show more of the automap (`iddt`).
    RevealMap,
    /// Tell the player where they are (`idmypos`).
    ShowPosition,
    /// Play the music of the level with these two digits (`idmus`).
    Music(u8),
    /// Start the run again.
    Restart,
    /// Show or hide the timer.
    Timer,
    /// Show or hide the player's position and speed.
    Position,
    /// Change how time passes, in a run that was taken over.
    #[doc(hidden)]
    Tool(Tool),
}

/// A way to bend time while building a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    /// Stop or start the clock. Unlike a pause, it is not recorded.
    Freeze,
    /// Run one tic with the keys that are down.
    NextTic,
    /// Take one tic back.
    PreviousTic,
    /// Run the tic that was last taken back, as it was.
    RedoTic,
    /// Take a second back.
    Rewind,
    /// Play more slowly.
    Slower,
    /// Play less slowly.
    Faster,
}

impl Tool {
    /// What its keys are bound to.
    pub fn action(self) -> Action {
        match self {
            Self::Freeze => Action::Freeze,
            Self::NextTic => Action::NextTic,
            Self::PreviousTic => Action::PreviousTic,
            Self::RedoTic => Action::RedoTic,
            Self::Rewind => Action::Rewind,
            Self::Slower => Action::Slower,
            Self::Faster => Action::Faster,
        }
    }
}

/// Gathers what the player does between tics, and makes each tic's command (`G_BuildTiccmd`).
#[derive(Clone, Debug)]
#[doc(alias("G_BuildTiccmd", "G_Responder"))]
pub struct Controls {
    bindings: Bindings,
    mouse: MousePreferences,
    always_run: bool,
    turbo_percent: i32,
    coarse_turning: bool,
    codes: CheatCodes,
    wheel: WeaponWheel,

    held: BTreeSet<Input>,
    /// Pressed since the last tic, even if let go again.
    tapped: BTreeSet<Action>,
    cheats: VecDeque<Cheat>,
    turning_tics: u32,
    /// What the mouse has asked for that no command has carried yet.
    owed_turn: f64,
    mouse_forward: f64,
    mouse_side: f64,
}

impl Controls {
    /// With nothing pressed.
    pub fn new(preferences: &Preferences) -> Self {
        Self {
            bindings: preferences.bindings.clone(),
            mouse: preferences.mouse,
            always_run: preferences.always_run,
            turbo_percent: 100,
            coarse_turning: false,
            codes: CheatCodes::new(&Patches::default()),
            wheel: WeaponWheel::default(),
            held: BTreeSet::new(),
            tapped: BTreeSet::new(),
            cheats: VecDeque::new(),
            turning_tics: 0,
            owed_turn: 0.0,
            mouse_forward: 0.0,
            mouse_side: 0.0,
        }
    }

    /// Takes up changed preferences.
    pub fn configure(&mut self, preferences: &Preferences) {
        self.bindings.clone_from(&preferences.bindings);
        (self.mouse, self.always_run) = (preferences.mouse, preferences.always_run);
    }

    /// Learns which weapons the game has, and what its patches call the cheats.
    pub fn set_content(&mut self, content: &Content) {
        self.codes = CheatCodes::new(content.patches());
        self.wheel.iwad = Some(content.wads().iwad_kind());
    }

    /// Scales walking and running, from 10 to 255 percent: past that a command cannot hold them.
    pub fn set_turbo(&mut self, percent: u16) {
        self.turbo_percent = percent.clamp(10, 255).into();
    }

    /// Turns only by 256ths of a circle, as a vanilla recording needs. The rest is carried over.
    pub fn set_coarse_turning(&mut self, coarse: bool) {
        self.coarse_turning = coarse;
    }

    /// Notes a press. The repeats of a held key are ignored, and the wheel needs no release.
    pub fn press(&mut self, input: Input) -> Option<Request> {
        if input == Input::Escape {
            return Some(Request::Menu);
        }
        if !input.is_wheel() && !self.held.insert(input) {
            return None;
        }
        let actions: Vec<_> = self.bindings.actions(input).collect();
        actions.into_iter().fold(None, |first, action| first.or(self.begin(action)))
    }

    fn begin(&mut self, action: Action) -> Option<Request> {
        self.tapped.insert(action);
        match action {
            Action::NextWeapon => self.wheel.steps += 1,
            Action::PreviousWeapon => self.wheel.steps -= 1,
            Action::ToggleRun => self.always_run = !self.always_run,
            _ => {}
        }
        Some(match action {
            Action::ToggleRun => Request::AlwaysRun(self.always_run),
            Action::Automap => Request::Automap,
            Action::FragTable => Request::FragTable,
            Action::Chat => Request::Chat,
            Action::TeamChat => Request::TeamChat,
            Action::VoteYes => Request::Vote(true),
            Action::VoteNo => Request::Vote(false),
            Action::NetworkOverlay => Request::NetworkOverlay,
            Action::FollowNext => Request::FollowNext,
            Action::Screenshot => Request::Screenshot,
            Action::Fullscreen => Request::Fullscreen,
            Action::QuickSave => Request::QuickSave,
            Action::QuickLoad => Request::QuickLoad,
            Action::Restart => Request::Restart,
            Action::Timer => Request::Timer,
            Action::Position => Request::Position,
            Action::Freeze => Request::Tool(Tool::Freeze),
            Action::NextTic => Request::Tool(Tool::NextTic),
            Action::PreviousTic => Request::Tool(Tool::PreviousTic),
            Action::RedoTic => Request::Tool(Tool::RedoTic),
            Action::Rewind => Request::Tool(Tool::Rewind),
            Action::Slower => Request::Tool(Tool::Slower),
            Action::Faster => Request::Tool(Tool::Faster),
            _ => return None,
        })
    }

    /// Notes a release.
    pub fn release(&mut self, input: Input) {
        self.held.remove(&input);
    }

    /// Notes a typed character, which may complete a cheat.
    pub fn type_char(&mut self, typed: char) -> Option<Request> {
        match self.codes.type_char(typed)? {
            Typed::Request(request) => return Some(request),
            Typed::Cheat(_) if self.cheats.len() == MOST_WAITING_CHEATS => {}
            Typed::Cheat(cheat) => self.cheats.push_back(cheat),
        }
        None
    }

    /// Notes that the mouse has moved by so many counts right and down.
    pub fn move_mouse(&mut self, right: f32, down: f32) {
        if !(right.is_finite() && down.is_finite()) {
            return;
        }
        let [right, down] = [right, down].map(|counts| f64::from(counts) * self.mouse.sensitivity);
        if self.is_held(Action::Strafe) {
            self.mouse_side += right * SIDE_PER_COUNT;
        } else {
            self.owed_turn -= right * TURN_PER_COUNT;
        }
        if self.mouse.walks {
            self.mouse_forward -= down;
        }
    }

    /// Lets go of everything, for when the window loses the focus or a menu takes it.
    pub fn clear(&mut self) {
        self.held.clear();
        self.tapped.clear();
        (self.owed_turn, self.mouse_forward, self.mouse_side) = (0.0, 0.0, 0.0);
        self.wheel.steps = 0;
    }

    /// Whether an input bound to `action` is down.
    pub fn is_held(&self, action: Action) -> bool {
        self.bindings.inputs(action).iter().any(|input| self.held.contains(input))
    }

    /// The turn to add to the view, `progress` of the way from 0 to 1 toward the next command.
    pub fn pending_turn(&self, progress: f32) -> Angle {
        let by_keys = f64::from(self.key_turn()) * f64::from(progress.clamp(0.0, 1.0));
        let turn = i32::from(self.quantised(self.owed_turn)) + by_keys as i32;
        Angle::from_signed(turn.wrapping_shl(16))
    }

    /// Makes the next tic's command. The weapon wheel needs the `player`; nothing else does.
    pub fn command(&mut self, player: Option<&Player>) -> TicCommand {
        let (forward, side) = self.thrust();
        self.owed_turn += f64::from(self.key_turn());
        let turn = self.quantised(self.owed_turn);
        // Whole circles are dropped, so that a wild flick does not spin on for tics.
        self.owed_turn = (self.owed_turn - f64::from(turn)) % 65536.0;
        let turning = self.axis(Action::TurnLeft, Action::TurnRight) != 0;
        self.turning_tics = if turning { self.turning_tics.saturating_add(1) } else { 0 };
        (self.mouse_forward, self.mouse_side) = (0.0, 0.0);

        let buttons = self.take_buttons(player);
        TicCommand { forward, side, turn, buttons, cheat: self.cheats.pop_front() }
    }

    fn is_active(&self, action: Action) -> bool {
        self.tapped.contains(&action) || self.is_held(action)
    }

    fn axis(&self, positive: Action, negative: Action) -> i32 {
        i32::from(self.is_active(positive)) - i32::from(self.is_active(negative))
    }

    fn pace(&self) -> Pace {
        if self.always_run == self.is_active(Action::Run) { WALK } else { RUN }
    }

    fn thrust(&self) -> (i8, i8) {
        let scaled = |speed: i32| speed * self.turbo_percent / 100;
        let mut steps = self.axis(Action::StepRight, Action::StepLeft);
        if self.is_active(Action::Strafe) {
            steps += self.axis(Action::TurnRight, Action::TurnLeft);
        }
        let forward = self.axis(Action::Forward, Action::Back) * scaled(self.pace().forward);
        let side = steps * scaled(self.pace().side);

        // Vanilla quirk (G_BuildTiccmd): sideways thrust is capped at the forward speed, so
        // stepping by both kinds of key at once beats running sideways. Players call it SR50.
        let most = f64::from(scaled(RUN.forward));
        let capped = |keys: i32, mouse: f64| (f64::from(keys) + mouse).clamp(-most, most) as i8;
        (capped(forward, self.mouse_forward), capped(side, self.mouse_side))
    }

    fn key_turn(&self) -> i32 {
        if self.is_active(Action::Strafe) {
            return 0;
        }
        let speed = if self.turning_tics < SLOW_TURN_TICS { SLOW_TURN } else { self.pace().turn };
        self.axis(Action::TurnLeft, Action::TurnRight) * speed
    }

    fn quantised(&self, turn: f64) -> i16 {
        let step = if self.coarse_turning { COARSE_TURN } else { 1 };
        ((turn / f64::from(step)).round() as i32).wrapping_mul(step) as i16
    }

    fn take_buttons(&mut self, player: Option<&Player>) -> Buttons {
        // A pause fills the byte, so the other taps wait a tic.
        if self.tapped.remove(&Action::Pause) {
            return Buttons::PAUSE;
        }
        let by_key = WEAPON_KEYS.into_iter().find(|&(action, _)| self.is_active(action));
        let weapon = by_key.map(|(_, weapon)| weapon).or(self.wheel.choose(player));
        let mut buttons = weapon.map_or(Buttons::NONE, Buttons::choose);
        for (action, button) in [(Action::Fire, Buttons::FIRE), (Action::Use, Buttons::USE)] {
            if self.is_active(action) {
                buttons |= button;
            }
        }
        self.tapped.clear();
        buttons
    }
}
