#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <random>
#include <thread>
#include <vector>

const int NONE = 99;
std::vector<int> table;
std::vector<bool> found(16, false);

void show(int first, int second) {
    std::cout << "\n    0   1   2   3\n  +---+---+---+---+\n";
    for (int row = 0; row < 4; ++row) {
        std::cout << row << " |";
        for (int i = row * 4; i < row * 4 + 4; ++i) {
            if (found[i] || i == first || i == second) {
                std::cout << ' ' << table[i] << " |";
            } else {
                std::cout << " # |";
            }
        }
        std::cout << "\n  +---+---+---+---+" << std::endl;
    }
}

int choose(int taken) {
    for (;;) {
        int row, col;
        std::cout << "row col (0-3)> ";
        if (!(std::cin >> row >> col)) {
            if (std::cin.eof()) std::exit(0);
            std::cin.clear();
            std::cin.ignore(1000, '\n');
            std::cout << "error: type two numbers\n";
        } else if (row < 0 || row >= 4 || col < 0 || col >= 4) {
            std::cout << "error: off the board\n";
        } else if (found[row * 4 + col] || row * 4 + col == taken) {
            std::cout << "error: that card is open\n";
        } else {
            return row * 4 + col;
        }
    }
}

int main() {
    for (int i = 0; i < 16; ++i) table.push_back(i % 8 + 1);
    std::mt19937 engine(std::random_device{}());
    std::shuffle(table.begin(), table.end(), engine);

    int left = 8;
    while (left > 0) {
        show(NONE, NONE);
        int a = choose(NONE);
        show(a, NONE);
        int b = choose(a);
        show(a, b);
        if (table[a] == table[b]) {
            found[a] = found[b] = true;
            --left;
        }
        std::this_thread::sleep_for(std::chrono::seconds(2));
        std::cout << "\033[2J\033[H";
    }
    std::cout << "Board cleared. Bye!\n";
}
