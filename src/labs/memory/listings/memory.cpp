// Memory. Reads lines of game, PAIRS, the cards and the places to turn up.
// Prints the moves, the seconds of waiting and the cards that are up.

#include <iostream>
#include <set>
#include <string>
#include <vector>

std::set<int> face_up;
int waited;

int turn_up() {
    int place = 0;
    std::cin >> place;
    face_up.insert(place);
    return place;
}

void turn_back(int a, int b) {
    face_up.erase(a);
    face_up.erase(b);
}

void pause_seconds(int seconds) {
    waited += seconds;
}

void announce_win(int moves) {
    std::cout << moves << ' ' << waited << ' ' << face_up.size() << '\n';
}

void play(const std::vector<int> &card, int pairs) {
    int found = 0;
    int moves = 0;
    // shown: game
    while (found < pairs) { // at: start
        int a = turn_up(); // at: first
        int b = turn_up(); // at: match mismatch
        moves++; // at: match mismatch
        if (card[a] == card[b]) {
            found++; // at: match
        } else {
            pause_seconds(2); // at: mismatch
            turn_back(a, b); // at: back
        }
    }
    announce_win(moves); // at: win
    // end
}

int main() {
    std::string name;
    int pairs = 0;
    while (std::cin >> name >> pairs) {
        std::vector<int> card(2 * pairs);
        for (int &value : card) {
            std::cin >> value;
        }
        face_up.clear();
        waited = 0;
        play(card, pairs);
    }
}
