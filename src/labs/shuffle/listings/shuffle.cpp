// Four shuffles. Reads lines of ALGORITHM N, then 2N fractions to draw from, and prints each order.

#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

std::vector<double> fractions;
int fractions_used = 0;

int random(int from, int below) {
    return from + int(fractions.at(fractions_used++) * (below - from));
}

void fisher_yates(int items[], int n) {
    // shown: fisher-yates
    for (int i = 0; i < n; i++) {
        int j = random(i, n);
        std::swap(items[i], items[j]);
    }
    // end
}

void naive(int items[], int n) {
    // shown: naive
    for (int i = 0; i < n; i++) {
        int j = random(0, n);
        std::swap(items[i], items[j]);
    }
    // end
}

void sattolo(int items[], int n) {
    // shown: sattolo
    for (int i = 0; i < n - 1; i++) {
        int j = random(i + 1, n);
        std::swap(items[i], items[j]);
    }
    // end
}

void random_swaps(int items[], int n) {
    // shown: random-swaps
    for (int round = 0; round < n; round++) {
        int i = random(0, n);
        int j = random(0, n);
        std::swap(items[i], items[j]);
    }
    // end
}

int main() {
    const std::map<std::string, void (*)(int[], int)> algorithms = {
        {"fisher-yates", fisher_yates},
        {"naive", naive},
        {"sattolo", sattolo},
        {"random-swaps", random_swaps},
    };
    std::string name;
    int n = 0;
    while (std::cin >> name >> n) {
        fractions.resize(2 * n);
        fractions_used = 0;
        for (double& fraction : fractions) {
            std::cin >> fraction;
        }
        std::vector<int> items(n);
        std::iota(items.begin(), items.end(), 1);
        algorithms.at(name)(items.data(), n);
        for (int item : items) {
            std::cout << item << ' ';
        }
        std::cout << '\n';
    }
}
