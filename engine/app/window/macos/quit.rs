//! Command-Q and the Dock's Quit, which would otherwise end the process on the spot.

use std::cell::Cell;

use objc2::rc::Retained;
use objc2::runtime::{NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{NSApplication, NSApplicationDelegate, NSApplicationTerminateReply};

define_class!(
    // SAFETY: `NSObject` asks nothing of a subclass, and the method has AppKit's signature.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[ivars = Cell<bool>]
    pub struct QuitDelegate;

    unsafe impl NSObjectProtocol for QuitDelegate {}

    unsafe impl NSApplicationDelegate for QuitDelegate {
        /// The program ends by itself, after its goodbyes and the end of its recording.
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            self.ivars().set(true);
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

impl QuitDelegate {
    /// The application holds it only weakly, so keep it.
    pub fn install(main_thread: MainThreadMarker) -> Retained<Self> {
        let delegate = Self::alloc(main_thread).set_ivars(Cell::new(false));
        // SAFETY: this is `NSObject`'s own initialiser.
        let delegate: Retained<Self> = unsafe { msg_send![super(delegate), init] };
        let application = NSApplication::sharedApplication(main_thread);
        application.setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
        delegate
    }

    pub fn was_asked(&self) -> bool {
        self.ivars().get()
    }
}
