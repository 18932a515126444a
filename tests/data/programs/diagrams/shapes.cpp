#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Point {
    int x, y;
};

struct Shape {
    std::string name;
    std::vector<Point> corners;
};

void shift(Point &point) {
    point.x += 10;
}

int main() {
    Shape shape{"triangle", {{0, 0}, {4, 0}, {0, 3}}};
    std::map<std::string, int> counts{{"sides", 3}, {"holes", 0}};
    auto origin = std::make_unique<Point>();
    std::vector<std::vector<int>> table(2, std::vector<int>(3));
    for (Point &corner : shape.corners) {
        shift(corner);
    }
    table[1][2] = shape.corners[1].x;
    std::cout << table[1][2] << origin->x << "\n";
}
