use super::Input;

macro_rules! actions {
    ($($variant:ident $name:literal $label:literal [$($input:ident)*],)*) => {
        /// Something that an [`Input`] can be bound to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Action { $(#[doc = $label] $variant),* }

        impl Action {
            /// All of them, in the order in which menus list them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// What it is called in the preferences file.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// What it is called in menus.
            pub const fn label(self) -> &'static str {
                match self { $(Self::$variant => $label),* }
            }

            pub(crate) const fn default_inputs(self) -> &'static [Input] {
                match self { $(Self::$variant => &[$(Input::$input),*]),* }
            }
        }
    };
}

actions! {
    Forward "forward" "Forward" [W Up],
    Back "back" "Back" [S Down],
    StepLeft "step_left" "Step left" [A Comma],
    StepRight "step_right" "Step right" [D Period],
    TurnLeft "turn_left" "Turn left" [Left],
    TurnRight "turn_right" "Turn right" [Right],
    Fire "fire" "Fire" [MouseLeft LeftCtrl RightCtrl],
    Use "use" "Use" [E Space MouseRight],
    Run "run" "Run or walk" [LeftShift RightShift],
    Strafe "strafe" "Step, not turn" [LeftAlt RightAlt],
    ToggleRun "toggle_run" "Always run" [CapsLock],
    NextWeapon "next_weapon" "Next weapon" [WheelUp RightBracket],
    PreviousWeapon "previous_weapon" "Previous weapon" [WheelDown LeftBracket],
    Weapon1 "weapon_1" "Fist, chainsaw" [Digit1],
    Weapon2 "weapon_2" "Pistol" [Digit2],
    Weapon3 "weapon_3" "Shotguns" [Digit3],
    Weapon4 "weapon_4" "Chaingun" [Digit4],
    Weapon5 "weapon_5" "Rockets" [Digit5],
    Weapon6 "weapon_6" "Plasma" [Digit6],
    Weapon7 "weapon_7" "Big gun" [Digit7],
    Pause "pause" "Pause" [Pause],
    Automap "automap" "Map" [Tab],
    FragTable "frag_table" "Scores" [Backquote],
    Chat "chat" "Chat" [T],
    NetworkOverlay "network_overlay" "Network figures" [F7],
    FollowNext "follow_next" "Watch next player" [F12],
    QuickSave "quick_save" "Quick save" [F6],
    QuickLoad "quick_load" "Quick load" [F9],
    Screenshot "screenshot" "Screenshot" [F5 PrintScreen],
    Fullscreen "fullscreen" "Fullscreen" [F11],
    MapZoomIn "map_zoom_in" "Zoom in" [Equals PadPlus WheelUp],
    MapZoomOut "map_zoom_out" "Zoom out" [Minus PadMinus WheelDown],
    MapWhole "map_whole" "Whole level" [Digit0],
    MapFollow "map_follow" "Follow or pan" [F],
    MapNorth "map_north" "Pan north" [Up],
    MapSouth "map_south" "Pan south" [Down],
    MapWest "map_west" "Pan west" [Left],
    MapEast "map_east" "Pan east" [Right],
    MapGrid "map_grid" "Grid" [G],
    MapMark "map_mark" "Add a mark" [M],
    MapClearMarks "map_clear_marks" "Clear marks" [C],
    // New ones go last, so that the released ones keep their numbers.
    TeamChat "team_chat" "Team chat" [Y],
    VoteYes "vote_yes" "Vote yes" [F1],
    VoteNo "vote_no" "Vote no" [F2],
    Restart "restart" "Restart" [Home],
    Timer "timer" "Timer" [F3],
    Position "position" "Position" [F4],
    Freeze "freeze" "Freeze" [Enter],
    NextTic "next_tic" "One tic on" [X],
    PreviousTic "previous_tic" "One tic back" [Z],
    RedoTic "redo_tic" "Redo a tic" [C],
    Rewind "rewind" "Rewind" [Backspace],
    Slower "slower" "Slower" [Minus PadMinus],
    Faster "faster" "Faster" [Equals PadPlus],
}

impl Action {
    /// Whether it applies only while the automap shows, and so may share an input with play.
    pub(crate) fn is_for_map(self) -> bool {
        (Self::MapZoomIn..=Self::MapClearMarks).contains(&self)
    }

    /// Whether it does anything in a game only once a recording has been taken over.
    pub(crate) fn is_tool(self) -> bool {
        (Self::Position..=Self::Faster).contains(&self)
    }
}

/// Which inputs do what. Escape is not among them: it always opens the menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    inputs: Vec<Vec<Input>>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self { inputs: Action::ALL.iter().map(|action| action.default_inputs().to_vec()).collect() }
    }
}

impl Bindings {
    /// The inputs that do `action`.
    pub fn inputs(&self, action: Action) -> &[Input] {
        &self.inputs[action as usize]
    }

    /// Everything that `input` does.
    pub fn actions(&self, input: Input) -> impl Iterator<Item = Action> {
        Action::ALL.iter().copied().filter(move |&action| self.inputs(action).contains(&input))
    }

    /// Makes exactly these inputs do `action`, whatever else they do.
    pub fn set(&mut self, action: Action, inputs: impl IntoIterator<Item = Input>) {
        self.inputs[action as usize] = inputs.into_iter().collect();
    }

    /// Makes `input` the first way to do `action`, taking it from whatever it would clash with.
    pub fn bind(&mut self, action: Action, input: Input) {
        for other in Action::ALL.iter().filter(|other| other.is_for_map() == action.is_for_map()) {
            self.inputs[*other as usize].retain(|&bound| bound != input);
        }
        self.inputs[action as usize].insert(0, input);
    }
}
