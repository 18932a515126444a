#include "player.h"

void Player::add(int points) {
    score += points;
}
