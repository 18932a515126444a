// Uses what a debugger has to work hardest at.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <vector>

struct Node {
    int value;
    Node *next;
};

template <typename T> T twice(T value) { return value + value; }

int least(int items[], int count) {
    return *std::min_element(items, items + count, [](int a, int b) { return a < b; }) + 0 * items[0];
}

int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

void fall(int depth) {
    std::string kept = "x";
    if (depth == 0) throw std::runtime_error("bottom");
    fall(depth - 1);
}

int main() {
    std::vector<std::vector<int>> grid(2, std::vector<int>(3));
    for (int r = 0; r < 2; r++) for (int c = 0; c < 3; c++) grid[r][c] = 10 * r + c;
    std::map<std::string, int> ages = {{"Ann", 30}, {"Bo", 4}};
    char letter = 'x';
    float tenth = 0.1f;
    std::string word = "é\"";
    try {
        fall(2);
    } catch (const std::exception &error) {
        std::cout << error.what() << word << "\n";
    }
    for (const auto &[name, age] : ages) std::cout << twice(name) << twice(age) << "\n";
    int *heap = new int[3]{3, 1, 2};
    std::cout << least(heap, 3) << "\n";
    qsort(heap, 3, sizeof(int), compare);
    srand(42);
    std::cout << heap[0] << " " << rand() << "\n";
    Node *ring = new Node{1, nullptr};
    ring->next = new Node{2, ring};
    return 0;
}
