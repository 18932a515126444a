#include <iostream>
#include <vector>
#include "player.h"

int calls;

int factorial(int n) {
    calls++;
    if (n <= 1) {
        return 1;
    }
    return n * factorial(n - 1);
}

int main() {
    int result = factorial(3);
    Player ann = {"Ann", 0};
    ann.add(result);
    std::vector<int> rolls = {4, 5};
    double halves[2] = {0.5, 1.0};
    std::cout << ann.name << " " << ann.score << " [" << rolls[0] << ", " << rolls[1] << "]\n";
    halves[0] = rolls.at(2);
}
