// Pig. Reads lines of game, each player's total to hold at and 400 rolls, and prints the scores.

#include <iostream>
#include <sstream>
#include <string>

std::istringstream line;
int score[2], holds_at[2], player;

int roll() {
    int die = 0;
    line >> die;
    return die;
}

bool has_winner() {
    return score[0] >= 100 || score[1] >= 100;
}

bool wants_to_roll(int total) {
    return total < holds_at[player] && score[player] + total < 100;
}

void announce_winner() {
    std::cout << score[0] << ' ' << score[1] << '\n';
}

void play() {
    // shown: game
    while (!has_winner()) { // at: start
        int total = 0; // at: start
        while (wants_to_roll(total)) { // at: hold
            int die = roll(); // at: roll one
            if (die == 1) { // at: one
                total = 0; // at: one
                break; // at: one
            }
            total += die; // at: roll
        }
        score[player] += total; // at: hold
        player = 1 - player; // at: hold one
    }
    announce_winner(); // at: win
    // end
}

int main() {
    std::string text, name;
    while (std::getline(std::cin, text)) {
        line = std::istringstream(text);
        line >> name >> holds_at[0] >> holds_at[1];
        score[0] = score[1] = player = 0;
        play();
    }
}
