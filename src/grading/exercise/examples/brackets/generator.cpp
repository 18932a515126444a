// Prints one test input for the seed that it reads. Many of them are balanced.
#include <iostream>
#include <random>
#include <string>
#include <utility>

int main() {
    unsigned seed = 0;
    std::cin >> seed;
    std::mt19937 random(seed);

    // A balanced line stays balanced wherever a pair is put into it.
    std::string line;
    for (unsigned pairs = 1 + seed % 20; pairs > 0; pairs--) {
        std::size_t place = random() % (line.size() + 1);
        line.insert(place, random() % 2 == 0 ? "()" : "[]");
    }

    // A swap keeps the number of each bracket, so counting them is not enough to pass.
    if (random() % 3 != 0) {
        std::size_t place = random() % (line.size() - 1);
        std::swap(line[place], line[place + 1]);
    }
    std::cout << line << '\n';
    return 0;
}
