#include <chrono>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <random>
#include <thread>

int main() {
    std::ios::sync_with_stdio(false);
    std::mt19937 engine(std::random_device{}());
    std::cout << rand() << " " << engine() << "\n";
    srand(time(nullptr));
    for (int turn = 0; turn < 2; turn++) {
        int number;
        std::cout << "Number? ";
        if (turn == 0) std::cin >> number; else scanf("%d", &number);
        std::this_thread::sleep_for(std::chrono::minutes(2));
        printf("%d and %d\n", 2 * number, rand());
    }
    std::cerr << "bye\n";
}
