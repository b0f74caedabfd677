//! The mouse's own counts, by XInput 2.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::slice;

use x11_dl::xinput2::{self, XInput2};
use x11_dl::xlib;

use super::server::Server;
use crate::window::motion::Motion;

/// The oldest version that reports raw events during a grab.
const VERSION: (c_int, c_int) = (2, 1);

pub struct RawMouse {
    xi: XInput2,
    /// For each device, whether it reports distances rather than positions.
    is_relative: BTreeMap<c_int, bool>,
}

// SAFETY, for every call below: the server's connection is open, and what Xlib returns is read
// within the lengths that it gives, before it is freed.
impl RawMouse {
    /// `None` without libXi, or if the server is too old.
    pub fn listen(server: &Server) -> Option<Self> {
        let xi = XInput2::open().ok()?;
        let (mut major, mut minor) = VERSION;
        let status = unsafe { (xi.XIQueryVersion)(server.display, &mut major, &mut minor) };
        if status != c_int::from(xlib::Success) || (major, minor) < VERSION {
            return None;
        }
        let [mut motion, mut changes] =
            [xinput2::XI_RawMotionMask, xinput2::XI_HierarchyChangedMask].map(c_int::to_le_bytes);
        let mask = |deviceid, bits: &mut [u8; 4]| xinput2::XIEventMask {
            deviceid,
            mask_len: 4,
            mask: bits.as_mut_ptr(),
        };
        let mut masks = [
            mask(xinput2::XIAllMasterDevices, &mut motion),
            mask(xinput2::XIAllDevices, &mut changes),
        ];
        unsafe {
            let root = (server.xlib.XDefaultRootWindow)(server.display);
            (xi.XISelectEvents)(server.display, root, masks.as_mut_ptr(), 2);
        }
        let mut mouse = Self { xi, is_relative: BTreeMap::new() };
        mouse.list_devices(server);
        Some(mouse)
    }

    /// Takes an extension's event. XInput's are the only ones that were asked for.
    pub fn read(
        &mut self,
        server: &Server,
        cookie: &mut xlib::XGenericEventCookie,
        to: &mut Motion,
    ) {
        if unsafe { (server.xlib.XGetEventData)(server.display, cookie) } == xlib::False {
            return;
        }
        if cookie.evtype == xinput2::XI_RawMotion {
            let event = unsafe { &*cookie.data.cast::<xinput2::XIRawEvent>() };
            match (axes(event), self.is_relative.get(&event.sourceid)) {
                // Scrolling is motion along further axes.
                ([None, None], _) => {}
                ([x, y], Some(true)) => to.add_counts(x.unwrap_or(0.0), y.unwrap_or(0.0)),
                _ => to.note_absolute_device(),
            }
        } else {
            self.list_devices(server);
        }
        unsafe { (server.xlib.XFreeEventData)(server.display, cookie) };
    }

    /// Asks about all at once, as asking about one that has been unplugged is a fatal error.
    fn list_devices(&mut self, server: &Server) {
        let mut count = 0;
        let list =
            unsafe { (self.xi.XIQueryDevice)(server.display, xinput2::XIAllDevices, &mut count) };
        let is_relative_x = |&class: &*mut xinput2::XIAnyClassInfo| unsafe {
            (*class)._type == xinput2::XIValuatorClass && {
                let axis = &*class.cast::<xinput2::XIValuatorClassInfo>();
                axis.number == 0 && axis.mode == xinput2::XIModeRelative
            }
        };
        self.is_relative =
            BTreeMap::from_iter(unsafe { array(list, count) }.iter().map(|device| {
                let classes = unsafe { array(device.classes, device.num_classes) };
                (device.deviceid, classes.iter().any(is_relative_x))
            }));
        unsafe { (self.xi.XIFreeDeviceInfo)(list) };
    }
}

/// The values of the first two axes, where the event has them.
fn axes(event: &xinput2::XIRawEvent) -> [Option<f32>; 2] {
    // SAFETY: the event has one value for each bit that is set in its mask.
    let mask = unsafe { array(event.valuators.mask, event.valuators.mask_len) };
    let present = mask.first().map_or(0, |bits| bits & 0b11);
    let mut values = unsafe { array(event.raw_values, present.count_ones() as c_int) }.iter();
    [1, 2].map(|bit| if present & bit == 0 { None } else { values.next().map(|&it| it as f32) })
}

/// # Safety
///
/// `first` is null, or points to `count` values that outlive the slice.
unsafe fn array<'a, T>(first: *const T, count: c_int) -> &'a [T] {
    if first.is_null() {
        &[]
    } else {
        unsafe { slice::from_raw_parts(first, count.max(0) as usize) }
    }
}
