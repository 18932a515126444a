// Encrypts a line with Caesar's cipher.
#include <iostream>
#include <string>

const int ALPHABET_SIZE = 26;

char shifted(char letter, int key) {
    if (letter < 'a' || letter > 'z') {
        return letter;
    }
    // Count from a = 0, so that the remainder takes a letter past z back to the start.
    int place = (letter - 'a' + key) % ALPHABET_SIZE;
    return static_cast<char>('a' + place);
}

int main(int argc, char* argv[]) {
    if (argc != 2) {
        std::cerr << "Usage: caesar KEY\n";
        return 1;
    }
    int key = std::stoi(argv[1]);

    std::string line;
    std::getline(std::cin, line);
    for (char letter : line) {
        std::cout << shifted(letter, key);
    }
    std::cout << '\n';
    return 0;
}
