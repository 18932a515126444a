#include <memory>
#include <stdexcept>
#include <vector>

#include "show.h"

class Shape {
  public:
    explicit Shape(std::string name) : name(std::move(name)) { made++; }
    virtual ~Shape() { std::cout << "bye " << name << "\n"; }
    virtual int area() const = 0;
    std::string name;
    static int made;
};
int Shape::made = 0;

class Box : public Shape {
  public:
    Box(int wide, int high) : Shape("box"), wide(wide), high(high) {}
    int area() const override { return wide * high; }
    int wide, high;
};

struct Point {
    int x;
    double y;
    Point operator+(const Point &other) const { return {x + other.x, y + other.y}; }
};

struct Tree {
    int key;
    std::vector<Tree> children;
};

void twice(int &number, std::string &text) {
    number *= 2;
    text += text;
    SHOW(number);
    SHOW(text);
}

std::vector<int> upTo(int limit) {
    std::vector<int> result;
    for (int n = 1; n <= limit; n++) result.push_back(n);
    SHOW(result);
    return result;
}

int checked(int n) {
    std::string reason = "negative";
    if (n < 0) throw std::invalid_argument(reason);
    return checked(n - 1);
}

int main() {
    Shape *shape = new Box(2, 3);
    std::cout << "shape = {\"name\":\"box\",\"wide\":2,\"high\":" << shape->area() / 2 << "}\n";
    delete shape;
    auto shared = std::make_shared<Point>(Point{1, 1.5});
    std::unique_ptr<Point> owned(new Point{2, 0.25});
    Point sum = *shared + *owned;
    shared->x = 8;
    std::cout << "sum = {\"x\":" << sum.x << ",\"y\":" << sum.y << "}\n";
    std::cout << "shared = {\"x\":" << shared->x << ",\"y\":1.5}\n";
    std::cout << "owned = {\"x\":2,\"y\":" << owned->y << "}\n";
    Tree tree{1, {}};
    tree.children.push_back({2, {}});
    tree.children[0].key = 3;
    std::cout << "tree = {\"key\":1,\"children\":[{\"key\":" << tree.children[0].key << ",\"children\":[]}]}\n";
    int count = 4;
    std::string label = "ab";
    twice(count, label);
    SHOW(count);
    std::vector<int> range = upTo(3);
    int total = 0;
    auto add = [&](int n) {
        total += n;
    };
    for (int n : range) add(n);
    SHOW(total);
    {
        int count = 1;
        SHOW(count);
    }
    try {
        checked(2);
    } catch (const std::invalid_argument &error) {
        count++;
    }
    SHOW(count);
    Box last(1, 1);
    return count;
}
