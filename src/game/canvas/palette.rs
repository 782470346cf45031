//! The colours that the field, the screens and the tools share.

use bevy::color::Srgba;

/// The near white of ordinary text.
pub const BRIGHT: Srgba = Srgba::rgb(0.92, 0.97, 1.0);

/// The grey blue of less important text.
pub const DIM: Srgba = Srgba::rgb(0.56, 0.64, 0.82);

/// The cyan that draws attention to something.
pub const ACCENT: Srgba = Srgba::rgb(0.35, 0.85, 1.0);

/// The gold of points and other valuable things.
pub const GOLD: Srgba = Srgba::rgb(1.0, 0.82, 0.29);

/// The green of a gain or a success.
pub const GOOD: Srgba = Srgba::rgb(0.45, 1.0, 0.7);

/// The soft red of a loss or an error.
pub const BAD: Srgba = Srgba::rgb(1.0, 0.52, 0.5);

/// The dark blue of borders and dividers.
pub const LINE: Srgba = Srgba::rgb(0.16, 0.22, 0.45);

/// The nearly opaque background of panels.
pub const PANEL: Srgba = Srgba::new(0.03, 0.045, 0.11, 0.96);

/// The strong red that is kept for what hurts the player: enemies' shots, blasts and the player's own wounds.
pub const DANGER: Srgba = Srgba::rgb(1.0, 0.13, 0.16);
