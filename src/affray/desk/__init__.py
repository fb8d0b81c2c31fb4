"""Before and between fights: setting one up, and campaigns."""
