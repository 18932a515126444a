// Says whether a line of brackets is balanced.
#include <iostream>
#include <stack>
#include <string>

bool is_balanced(const std::string& line) {
    // The bracket that was opened last must be closed first, which is how a stack works.
    std::stack<char> awaited;
    for (char bracket : line) {
        if (bracket == '(') {
            awaited.push(')');
        } else if (bracket == '[') {
            awaited.push(']');
        } else if (!awaited.empty() && awaited.top() == bracket) {
            awaited.pop();
        } else {
            return false;
        }
    }
    return awaited.empty();
}

int main() {
    std::string line;
    std::cin >> line;
    std::cout << (is_balanced(line) ? "yes" : "no") << '\n';
    return 0;
}
